for (package in names(lm_tools)) {
  test_that(paste("the tools of", package, "give what they give for lm"), {
    # vcovJK() came with sandwich 3.1.
    skip_if_not_installed(package, if (package == "sandwich") "3.1")
    lines <- tool_disagreements(lm_tools[[package]])
    expect_identical(lines[is.na(tool_reasons(lines))], character())
  })
}

test_that("another value, text or drawing, or an error, is a disagreement", {
  calls <- expression(
    coef(fit) * (1 + 1e-6 * inherits(fit, "likelm")),
    list(a = structure(1, b = inherits(fit, "likelm"))),
    cat(inherits(fit, "likelm")),
    plot(1, inherits(fit, "likelm")),
    stopifnot(!inherits(fit, "likelm")),
    stop("for both")
  )
  expect_length(tool_disagreements(calls), 2L * length(calls))
  expect_length(tool_disagreements(expression(fit, class(fit), fit$call)), 0L)
})
