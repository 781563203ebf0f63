skip_if_not_installed("broom")

plain <- function(table) {
  lapply(table, function(x) if (is.double(x)) as.vector(x) else x)
}

test_that("tidy(), glance() and augment() equal lm's", {
  tables <- c(
    broom::tidy, broom::glance, broom::augment,
    function(fit) broom::tidy(fit, TRUE, 0.9, exponentiate = TRUE),
    function(fit) broom::augment(fit, se_fit = TRUE, interval = "confidence"),
    function(fit) broom::augment(fit, newdata = plants[1:5, ]),
    function(fit) broom::augment(fit, newdata = plants[1:5, -7L])
  )
  for (fits in list(full_fits(), deficient_fits(), both_fits(y ~ 1, d5))) {
    for (table in tables) {
      expect_as_lm(fits, function(fit) plain(suppressWarnings(table(fit))))
    }
  }
})

test_that("augment() lines up with data that has the incomplete rows", {
  fit <- likelm(y ~ x, plants)
  padded <- lm(y ~ x, plants, na.action = na.exclude)
  found <- broom::augment(fit, plants)
  expect_equal(found$.fitted, unname(fitted(padded)))
  expect_equal(found$.cooksd, unname(cooks.distance(padded)))
  expect_likelm_error(broom::augment(fit, plants[1:9, ]), "has 9 rows")
})

test_that("augment() takes residuals on the scale of the response", {
  found <- broom::augment(likelm(log(y) ~ x, d5), newdata = d5)
  expect_equal(found$.resid, unname(residuals(lm(log(y) ~ x, d5))))
})
