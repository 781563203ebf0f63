fit_text <- function(x, formula = y ~ x) {
  likelm(formula, list(x = rep(x, 2), y = sin(seq_len(2 * length(x)))))
}

test_that("text becomes the factor that factor() makes", {
  accented <- "caf\u00e9"
  x <- c("b", NA, accented, "", "B", iconv(accented, "UTF-8", "latin1"), "b")
  expect_identical(as_factor(x), factor(x))
})

test_that("numbers that arrived as text are refused, with a value", {
  for (value in c("1,5", "12 %", "n/a", "1 234,5", "#DIV/0!", "$3")) {
    for (others in list(1:4, 1:300)) {
      x <- c(others, value)
      for (formula in c(y ~ x, x ~ y, y ~ log(x), y ~ poly(x, 2))) {
        shown <- paste0("row ", length(x), " has \"", value, "\"")
        expect_likelm_error(fit_text(x, formula), shown, fixed = TRUE)
      }
    }
  }
  expect_likelm_error(fit_text(c(1:30, "<0.5")), "row 31 has \"<0.5\"")
  expect_likelm_error(fit_text(c("0,5", "1,5", "2,5")), "has \"0,5\"")
  expect_likelm_error(fit_text(paste0("\u20ac", 1:3)), "looks like numbers")
  expect_likelm_error(fit_text(paste(1:30, "kg")), "`x` looks like numbers")
  expect_likelm_error(fit_text(paste("EUR", 1:30 / 4)), "looks like numbers")
  expect_likelm_error(fit_text(paste(1:30)), "`x` looks like numbers")
})

test_that("so are those that stringsAsFactors made a factor", {
  columns <- list(
    paste0(1:30, ",5"), c(1:30, "n/a"), c(1:30 + 0.5, "not recorded"),
    paste(1:30 + 0.5, "kg")
  )
  for (x in lapply(columns, factor)) {
    expect_likelm_error(fit_text(x), "looks like numbers")
    expect_length(coef(fit_text(x, y ~ factor(x))), nlevels(x))
  }
})

test_that("dates and times that arrived as text are refused", {
  times <- as.POSIXct("2024-01-01", tz = "UTC") + 1:30 * 86460
  forms <- c(
    "%F", "%m/%d/%Y", "%d.%m.%y", "%F %T", "%FT%TZ", "%H:%M", "Jan %d, %Y",
    "%d January %Y"
  )
  for (form in forms) {
    expect_likelm_error(fit_text(format(times, form)), "looks like dates")
  }
})

test_that("codes, names and factors that are meant stay factors", {
  meant <- list(
    c("1", "2", "3"), c("a", "", "b"), paste0("id", 1:40), c("10mg", "20mg"),
    c("2024-01-01", "2024-06-01"), factor(1:40 / 2), factor(c(1:40, "control")),
    paste("\u0413\u0440\u0443\u043f\u043f\u0430", 1:40), c("<5", "5-9", ">9"),
    c("0.5", "1", "2"), sprintf("%02d", 0:23), c("0", "1", "2", "3+"),
    cut(1:60, 30), interaction(expand.grid(1:3, 1:3, 1:3))
  )
  for (x in meant) expect_length(coef(fit_text(x)), length(unique(x)))
  expect_length(coef(fit_text(c("1,5", "2,5"), y ~ factor(x))), 2)
  expect_length(coef(fit_text(c(0.5, 1, 2), y ~ as.character(x))), 3)
})

test_that("text that is in no term is not judged, but its gaps drop rows", {
  d <- cbind(d5, date = c(paste0("2024-01-0", 1:4), NA))
  fit <- likelm(y ~ . - date, d)
  expect_equal(coef(fit), coef(lm(y ~ x, d5[1:4, ])))
  expect_equal(coef(likelm_chunks(y ~ . - date, cut_rows(d, 2L))), coef(fit))
  expect_named(model.frame(fit), c("y", "x"))
  expect_equal(model.matrix(fit), model.matrix(lm(y ~ x, d5[1:4, ])))
  expect_equal(predict(fit, list(x = 6))[[1L]], 6.6)
})
