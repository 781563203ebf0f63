test_that("a transformed response is named in print, for its own rows only", {
  fit <- likelm(log(dist) ~ log(speed), cars)
  found <- inverse_predict(fit, log(c(30, 40)))
  expect_s3_class(found, "data.frame")
  expect_output(print(found[1, ], digits = 3), "log.dist.*speed\\sitself")
  plain <- inverse_predict(likelm(dist ~ speed, cars), 30)
  expect_identical(class(plain), "data.frame")
  expect_no_match(capture.output(rbind(found, plain), found[2:3]), "log")
})
