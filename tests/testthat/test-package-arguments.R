# An argument is honoured or refused. The walk reads the registry, so it takes
# in a new method unasked.

exempt <- list(
  # The package's own generics have no `...`, or get it from a walked method.
  internal = c(
    "classical_model", "coef_root", "draw_deviates", "effect_covariance",
    "estimate", "loo_residuals", "picture", "predict_in_groups", "row_root",
    "traits", "$"
  ),
  # Only their own package calls these, with all the arguments that it has.
  hooks = c(
    "emm_basis", "recover_data", "find_statistic", "get_data", "get_df",
    "get_coef", "get_predict", "get_vcov", "set_coef",
    "sanitize_model_specific", "get_predicted", "get_predicted_ci",
    "makepredictcall"
  ),
  # Its `...` go into a call of likelm(), which R then checks.
  calls = "update",
  # data.frame() and format() pass these their own arguments.
  marks = c("as.data.frame", "format"),
  # modelsummary and easystats pass these whatever they were given.
  tables = c("model_parameters", "model_performance", "r2"),
  # car hands `...` to the graphics functions, which warn of unknown ones.
  drawing = c("confidenceEllipse", "residualPlots")
)

# Objects that reach each class's methods.
walked_objects <- function() {
  fit <- likelm(mpg ~ wt + hp, mtcars)
  ridge <- likelm_ridge(mpg ~ wt + hp, mtcars)
  bayes <- likelm_bayes(mpg ~ wt + hp, mtcars)
  list(
    fit, likelm(mpg ~ wt + hp, mtcars, sigma = 2), ridge, bayes, summary(fit),
    summary(ridge), summary(bayes), profile(fit), cross_validate(fit),
    likelm_descent(cbind(1, d5$x), d5$y), likelm_moments(y ~ x, d5),
    compare_models(fit, likelm(mpg ~ wt, mtcars)),
    predictive_variance(fit),
    sampling_distribution(fit, 10L), bias_variance(sin, 1:9, 1, 1:2),
    likelm(mpg ~ wt, mtcars, by = ~cyl), likelm(cbind(mpg, hp) ~ wt, mtcars),
    likelm(mpg ~ wt | cyl, mtcars),
    inverse_predict(likelm(log(mpg) ~ wt, mtcars), 3),
    if (requireNamespace("lmtest")) lmtest::coeftest(fit, df = 27:29)
  )
}

# What some generics need after the object.
second_argument <- function(generic, object) {
  switch(generic,
    `[[` = list("rank"),
    add1 = ,
    addterm = list(~ . + qsec),
    linearHypothesis = list("wt"),
    all.equal = ,
    merge = list(object)
  )
}

test_that("every registered method refuses a misspelt argument", {
  local_canvas()
  objects <- walked_objects()
  registry <- getNamespaceInfo("likelm", "S3methods")
  expect_identical(setdiff(unlist(exempt), registry[, 1L]), character())
  for (i in which(!registry[, 1L] %in% unlist(exempt))) {
    entry <- unlist(registry[i, ])
    package <- if (is.na(entry[4L])) "likelm" else entry[4L]
    maker <- if (entry[2L] == "likelm_coeftest") "lmtest" else package
    if (!requireNamespace(maker, quietly = TRUE)) next
    generic <- get(entry[1L], asNamespace(package))
    reaching <- Filter(function(x) inherits(x, entry[2L]), objects)
    expect_gt(length(reaching), 0L, label = toString(entry))
    # A method that refuses every call need not name the argument.
    message <- if (!startsWith(entry[3L], "needs_")) "`mispelt`"
    for (object in reaching) {
      arguments <- c(list(object), second_argument(entry[1L], object))
      expect_likelm_error(
        do.call(generic, c(arguments, mispelt = 1)), message,
        label = toString(entry)
      )
    }
  }
})

test_that("a request for another answer never gets the plain one", {
  fit <- likelm(y ~ x, d5)
  expect_likelm_error(vcov(fit, type = "HC3"), "`type`")
  expect_likelm_error(summary(fit, cluster = ~g), "`cluster`")
  expect_likelm_error(summary(fit, variance = "ml"), "`variance`")
  expect_likelm_error(logLik(fit, coef = 1:2, sigma = 1), "`coef` and `sigma`")
  ridge <- likelm_ridge(y ~ x, d5, 1)
  expect_likelm_error(residuals(ridge, lamda = 100), "`lamda`")
  expect_warning(AIC(fit, likelm(log(y) ~ x, d5)), "different responses")
})

test_that("the arguments that other packages pass are taken", {
  fits <- deficient_fits()
  expect_as_lm(fits, function(fit) vcov(fit, complete = FALSE))
  expect_as_lm(fits, function(fit) nobs(fit, use.fallback = TRUE))
  expect_as_lm(fits, function(fit) nobs(fit, use = TRUE))
  expect_as_lm(fits, function(fit) logLik(fit, REML = TRUE))
})
