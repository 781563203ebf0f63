# What an object that was saved must still be able to say, of the rows that it
# keeps and of new ones.
saved_answers <- function(object) {
  rows <- datasets::mtcars
  if (inherits(object, "likelm_moments")) {
    more <- eval(bquote(
      likelm_moments(.(object$model$formula), rows[1:9, ], weights = gear)
    ))
    object <- likelm(merge(object, more))
  }
  if (is.null(object$terms)) rows <- model.matrix(~ wt + hp, rows)
  if (inherits(object, "likelm_descent")) {
    return(list(coef(object), sigma(object), predict(object, rows)))
  }
  list(
    coef(object), vcov(object), sigma(object),
    predict(object, rows, interval = "prediction"),
    if (!is.null(object$residuals)) head(predict(object, se.fit = TRUE)$se.fit)
  )
}

# Those, and what depends on the kind of fit.
more_answers <- function(object) {
  is_fit <- inherits(object, c("likelm", "likelm_shrunk"))
  refits <- is_fit && any(c("noise", "vcov") %in% names(object$call))
  is_series <- "ar" %in% all.names(if (is_fit) object$call$noise)
  c(saved_answers(object), list(
    if (is_fit) confint(object),
    if (inherits(object, "likelm_bayes")) log_evidence(object),
    if (inherits(object, "likelm")) {
      list(logLik(object), if (!refits) drop1(object)$RSS)
    },
    if (is_fit && !is.null(object$residuals) && !is_series) {
      c(suppressWarnings(cross_validate(object))$mse, head(fitted(object)))
    }
  ))
}

# The same for many fits, and for absorbed factors.
many_answers <- function(object) {
  is_absorbed <- inherits(object, "likelm_absorbed")
  list(
    coef(object), confint(object), sigma(object), residuals(object),
    predict(object, datasets::mtcars),
    if (is_absorbed) {
      list(hatvalues(object), group_effects(object))
    } else {
      list(summary(object), vcov(one_fit(object, names(sigma(object))[1L])))
    }
  )
}

answers_of <- function(object) {
  many <- inherits(object, c("likelm_many", "likelm_absorbed"))
  if (many) many_answers(object) else more_answers(object)
}
