library(testthat)
library(likelm)

test_check("likelm")
