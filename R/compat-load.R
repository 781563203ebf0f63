# What other packages cannot learn from NAMESPACE.

.onLoad <- function(libname, pkgname) {
  # marginaleffects accepts only the classes that it knows or an option lists.
  listed <- getOption("marginaleffects_model_classes")
  options(marginaleffects_model_classes = union(listed, "likelm"))
  setHook(packageEvent("texreg", "onLoad"), tell_texreg)
  if (isNamespaceLoaded("texreg")) tell_texreg()
}

# Its generic is S4, which sees only a fit's first class. Declaring that class
# an lm would be false of some fits, so the method looks at each.
tell_texreg <- function(...) {
  extract <- function(model, ...) {
    class <- if (inherits(model, "lm")) "lm" else "ANY"
    methods::getMethod(texreg::extract, class)(model, ...)
  }
  where <- new.env()
  methods::setPackageName("likelm", where)
  methods::setOldClass("likelm", where = where)
  methods::setMethod(texreg::extract, "likelm", extract, where = where)
}
