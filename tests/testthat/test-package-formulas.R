random_data <- function(n) {
  d <- data.frame(
    x = rnorm(n), `z 1` = runif(n, 1, 3), k = sample(-3:9, n, TRUE),
    g = factor(sample(c("b", "c", "a"), n, TRUE), c("b", "unused", "c", "a")),
    s = sample(c("no", "yes"), n, TRUE), flag = runif(n) < 0.5,
    r = ordered(sample(3, n, TRUE)), many = factor(sample(10, n, TRUE)),
    w = rexp(n) + 0.1, o = rnorm(n), y = rnorm(n), check.names = FALSE
  )
  d$m <- cbind(u = rnorm(n), v = rnorm(n))
  for (name in c("y", "g", "o")) d[[name]][sample(n, rbinom(1, 1, 0.5))] <- NA
  d
}

# No two variables in a formula read the same column.
random_formula <- function() {
  forms <- list(
    c("x", "poly(x, 2)", "poly(x, 3, raw = TRUE)", "scale(x)", "sin(x)"),
    c("`z 1`", "log(`z 1`)", "splines::ns(`z 1`, 2)", "I(`z 1`^2)"),
    c("k", "I(k > 2)", "factor(k %% 3)"), "g", "s", "flag", "r", "many", "m"
  )
  variables <- vapply(sample(forms, 3), sample, "", 1)
  terms <- replicate(sample(3, 1), {
    paste(sample(variables, sample(2, 1)), collapse = sample(c(":", "*"), 1))
  })
  if (runif(1) < 0.1) terms <- paste(variables, collapse = ":")
  if (runif(1) < 0.2) terms <- c(terms, "offset(o)")
  reformulate(terms, "y", intercept = runif(1) < 0.7)
}

random_arguments <- function(formula) {
  factors <- intersect(c("g", "s", "r", "many"), all.vars(formula))
  coding <- sample(c("contr.sum", "contr.helmert", "contr.SAS"), 1)
  all <- list(
    weights = quote(w), subset = quote(k != 0), offset = quote(x / 2),
    na.action = quote(na.exclude),
    contrasts = if (length(factors)) setNames(list(coding), factors[1])
  )
  c(list(formula, quote(d)), all[runif(5) < 0.3])
}

test_that("random formulas and data agree with lm() and model.matrix()", {
  for (seed in 1:150) {
    set.seed(seed)
    d <- random_data(400)
    arguments <- random_arguments(random_formula())
    ours <- do.call("likelm", arguments)
    theirs <- do.call("lm", arguments)
    answers <- function(fit) {
      new <- suppressWarnings(predict(fit, d[d$k != 0, ], se.fit = TRUE))
      list(
        coef(fit), vcov(fit), residuals(fit), fitted(fit), logLik(fit),
        fit$assign, fit$df.residual, model.matrix(fit), new$fit
      )
    }
    label <- paste(seed, deparse1(ours$call))
    expect_equal(answers(ours), answers(theirs), tolerance = 1e-9, info = label)
    # Given rows, the model matrix comes from the engine's own columns.
    x <- model.matrix(theirs)
    built <- model.matrix(ours, data = d[rownames(x), ])
    expect_equal(built[, ], x[, ], tolerance = 1e-12, info = label)
  }
})

test_that("a dot, a string and a terms object mean what they do to lm()", {
  for (formula in list(mpg ~ . - wt, mpg ~ .^2 - ., "mpg ~ wt", mpg ~ 1)) {
    d <- mtcars[c("mpg", "wt", "hp", "qsec")]
    expect_equal(coef(likelm(formula, d)), coef(lm(formula, d)))
  }
  ordered <- terms(mpg ~ wt:hp + wt, keep.order = TRUE)
  expect_equal(coef(likelm(ordered, mtcars)), coef(lm(ordered, mtcars)))
})

test_that("a formula that cannot be read is refused, with the way out", {
  expect_likelm_error(likelm(~x, d5), "with a response")
  expect_likelm_error(likelm(d5, y ~ x), "data goes second")
  expect_likelm_error(likelm(as.matrix(d5)), "likelm_fit")
  expect_likelm_error(likelm("y +", d5), "not a formula")
  expect_likelm_error(likelm(y ~ x^x, d5), "Cannot read `formula`")
  expect_likelm_error(likelm(y ~ x + y, d5), "also a predictor")
  expect_likelm_error(likelm(y ~ lgo(x), d5), "evaluate `lgo\\(x\\)`")
  expect_likelm_error(likelm(y ~ x, no_such_data), "evaluate `data`")
  expect_likelm_error(likelm(y ~ x, d5, subset = q1), "evaluate `subset`")
  expect_likelm_error(likelm(y ~ x, as.matrix(d5)), "as.data.frame")
  registerS3method("as.data.frame", "not_a_table", function(x, ...) stop("no"))
  odd <- structure(diag(2), class = "not_a_table")
  expect_likelm_error(likelm(y ~ x, odd), "not a data frame")
})

test_that("a polynomial needs a whole degree that the data supports", {
  expect_likelm_error(likelm(y ~ poly(x, 0), d5), "whole number")
  expect_likelm_error(likelm(y ~ poly(x, 5), d5), "supports degree 4")
})

test_that("factors and contrasts that cannot be used are named", {
  d <- cbind(d5, g = gl(3, 2)[1:5], one = "a")
  expect_likelm_error(likelm(y ~ one, d), "`one` has only the level \"a\"")
  expect_likelm_error(likelm(y ~ g, d, contrasts = "contr.sum"), "named list")
  expect_likelm_error(
    likelm(y ~ g, d, contrasts = list(g = diag(2))), "contrasts of `g`"
  )
  expect_warning(likelm(y ~ g, d, contrasts = list(h = "contr.sum")), "unused")
  contrasts(d$g) <- contr.sum(3)
  expect_warning(likelm(y ~ g, d, subset = 1:4), "contrasts of `g` are dropped")
})

test_that("a design too wide for memory is refused by the name of its term", {
  d <- data.frame(y = 1:500, a = factor(1:500), b = factor(500:1))
  expect_likelm_error(likelm(y ~ a * b, d), "`a:b` makes the design about")
})

test_that("contrasts may be a name, a function or a matrix, as for lm()", {
  ways <- list(
    "contr.sum", contr.sum, contr.treatment, contr.poly, contr.helmert(3),
    cbind(slope = 1:3), function(n) contr.treatment(n, 2)
  )
  for (way in ways) {
    given <- list(tension = way)
    fit <- likelm(breaks ~ wool * tension, warpbreaks, contrasts = given)
    peer <- lm(breaks ~ wool * tension, warpbreaks, contrasts = given)
    expect_equal(coef(fit), coef(peer))
    expect_equal(model.matrix(fit), model.matrix(peer))
  }
})
