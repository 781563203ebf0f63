table_of <- function(n) {
  set.seed(1)
  data.table::data.table(
    y = rnorm(n), x = rnorm(n), z = runif(n), w = rexp(n),
    g = factor(sample(c("a", "b"), n, TRUE)), s = sample(c("u", "v"), n, TRUE)
  )
}

changes <- list(
  x = function(d) data.table::set(d, 2L, "x", 9),
  y = function(d) data.table::setorderv(d, "x"),
  z = function(d) data.table::set(d, 1:2, "z", d$z[2:1]),
  weights = function(d) data.table::set(d, 2L, "w", 9),
  g = function(d) data.table::setattr(d$g, "levels", c("b", "a"))
)

kept_answers <- function(fit) {
  new <- data.frame(x = 1, z = 1, g = "a", s = "u")
  answers <- list(
    coef(fit), fitted(fit), residuals(fit, "pearson"), weights(fit),
    predict(fit, new, se.fit = TRUE)
  )
  unserialize(serialize(answers, NULL))
}

test_that("changing small data in place changes no answer", {
  skip_if_not_installed("data.table")
  for (change in changes) {
    d <- table_of(50)
    fit <- likelm(y ~ x + log(z) + g + s, d, weights = w)
    before <- list(kept_answers(fit), predict(fit, se.fit = TRUE))
    change(d)
    data.table::set(model.frame(fit), 1L, "x", 9)
    expect_identical(list(kept_answers(fit), predict(fit, se = TRUE)), before)
  }
})

test_that("large data that changed in place is not read again", {
  skip_if_not_installed("data.table")
  for (name in names(changes)) {
    d <- table_of(30000)
    fit <- likelm(y ~ x + log(z) + g + s, d, weights = w)
    before <- kept_answers(fit)
    expect_equal(predict(fit, se.fit = TRUE)$fit, fitted(fit))
    changes[[name]](d)
    expect_identical(kept_answers(fit), before)
    refusal <- paste0("`", name, "`.* changed in place")
    expect_likelm_error(predict(fit, se.fit = TRUE), refusal)
    expect_likelm_error(model.frame(fit), refusal)
  }
})

test_that("fitted values that wait to be read are of the data as it was", {
  skip_if_not_installed("data.table")
  table <- table_of(60000)
  table$k <- replace(rpois(60000, 3), 7:9, NA)
  for (formula in c(y ~ x, k ~ x + g, log(w) ~ x + offset(z))) {
    d <- as.data.frame(table)
    fit <- likelm(formula, d)
    loaded <- reloaded(likelm(formula, d))
    d$y[1L] <- d$k[1L] <- 99L
    data.table::set(d, 2L, "x", 9)
    expect_identical(fitted(fit), fitted(likelm(formula, table)))
    expect_identical(fitted(loaded), fitted(fit))
  }
})

test_that("fitted values are refused if the response changed before them", {
  skip_if_not_installed("data.table")
  d <- as.data.frame(table_of(60000))
  read <- likelm(y ~ x, d)
  before <- fitted(read) + 0
  unread <- likelm(y ~ x, d)
  data.table::set(d, 2L, "y", 9)
  expect_identical(fitted(read), before)
  expect_warning(loaded <- reloaded(unread), "`y` changed in place")
  expect_true(all(is.na(unread$fitted.values)))
  expect_likelm_error(fitted(unread), "`y` changed in place")
  expect_likelm_error(fitted(loaded), "`y` changed in place")
  expect_identical(residuals(loaded), residuals(read))
})

test_that("a checksum is the same on any kernel, and as it was saved", {
  skip_if_not_installed("withr")
  columns <- list(1:1003 / 8, matrix(-1003:1002 / 3, 1003L), 1:1003)
  saved <- c(4654067779186737, 7608333589815134, 5547420953776503)
  for (kernel in cpp_kernels()) {
    withr::local_options(likelm.kernel = kernel)
    expect_identical(cpp_survey(columns, 1003L)$checksums, saved)
  }
})

test_that("large data may hold any column that a formula can read", {
  n <- 60000
  d <- data.frame(y = sin(1:n), s = c("ab", "abc", NA), c = cos(1:n) + 1i)
  d$when <- as.POSIXlt(as.POSIXct("2024-01-01", tz = "UTC") + 1:n * 60)
  formula <- y ~ nchar(s) + Re(c) + when$hour
  fit <- likelm(formula, d)
  expect_equal(predict(fit, se.fit = TRUE)$fit, fitted(lm(formula, d)))
})

fit_in_function <- function(k = 2, bend = function(x) log(x + k)) {
  bulk <- runif(1e6)
  likelm(y ~ poly(x, k) + bend(x), data.frame(x = 1:9, y = bulk[1:9]))
}

test_that("a fit does not keep the function in which it was made", {
  expect_lt(length(serialize(fit_in_function(), NULL)), 2e4)
})

test_that("a saved fit predicts the same in a new R process", {
  skip_on_cran()
  large <- data.frame(x = cos(1:2e5), y = sin(1:2e5))
  fits <- list(
    fit_in_function(), likelm(y ~ splines::ns(x, 2) + I(x > mean(x)), d5),
    likelm(y ~ x, large), likelm_fit(cbind(x = d5$x), d5$y)
  )
  ask <- quote(lapply(fits, function(fit) {
    list(predict(fit, data.frame(x = 6), se = TRUE), predict(fit, se = TRUE))
  }))
  file <- tempfile()
  script <- tempfile()
  on.exit(unlink(c(file, script)))
  saveRDS(fits, file, compress = FALSE)
  writeLines(deparse(bquote({
    .libPaths(.(.libPaths()))
    library(likelm)
    fits <- readRDS(.(file))
    saveRDS(.(ask), .(file), compress = FALSE)
  })), script)
  system2(file.path(R.home("bin"), "Rscript"), c("--vanilla", shQuote(script)))
  expect_identical(readRDS(file), eval(ask))
})

test_that("what needs rows says so when a fit keeps none", {
  fit <- likelm_chunks(y ~ x, d5)
  expect_likelm_error(residuals(fit), "needs the rows")
})

test_that("swapping two values of a discrete column changes its checksum", {
  for (pair in list(c(-1, 1), c(2020, 2021), c(0, 2), c(0, 1), 4:5)) {
    x <- rep(pair, 64L)
    swaps <- expand.grid(seq(1L, 127L, 2L), seq(2L, 128L, 2L))
    columns <- apply(swaps, 1L, function(at) replace(x, at, x[rev(at)]))
    columns <- c(list(x), asplit(columns, 2L))
    expect_equal(anyDuplicated(cpp_survey(columns, 128L)$checksums), 0L)
  }
})

test_that("a large fit saves just its rows in use, or that they changed", {
  skip_if_not_installed("data.table")
  d <- table_of(30000)
  d$m <- replace(d$x^2, 5:9, NA)
  formula <- y ~ cbind(x, m) + log(z) + g + nchar(s):x
  fit <- likelm(formula, d, z > 0.1, w, na.exclude)
  loaded <- reloaded(fit)
  for (ask in list(hatvalues, model.frame, function(fit) {
    cross_validate(fit, folds = d$w > 1)
  })) {
    expect_equal(ask(loaded), ask(fit), ignore_attr = "terms")
  }
  fit <- likelm(formula, d, z > 0.1, w, na.exclude)
  changes$z(d)
  expect_likelm_error(hatvalues(reloaded(fit)), "`z` changed in place")
  expect_equal(hatvalues(reloaded(loaded)), hatvalues(loaded))
})

test_that("a few rows of many save as a few", {
  d <- data.frame(x = sin(1:1e6), y = cos(1:1e6))
  fit <- likelm(y ~ x, d, subset = 1:100)
  expect_lt(length(serialize(fit, NULL)), 2e4)
})
