test_that("a transformed response is named in print, and only for its own rows", {
  fit <- likelm(log(dist) ~ log(speed), cars)
  found <- inverse_predict(fit, log(c(30, 40)))
  expect_s3_class(found, "data.frame")
  expect_output(print(found[1, ], digits = 3), "is log\\(dist\\).*speed\\s+itself")
  plain <- inverse_predict(likelm(dist ~ speed, cars), 30)
  expect_identical(class(plain), "data.frame")
  expect_no_match(capture.output(rbind(found, plain), found[2:3]), "log")
})
