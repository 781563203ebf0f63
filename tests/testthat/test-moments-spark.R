test_that("rows that Spark's executors did not summarise are an error", {
  expect_likelm_error(check_all_rows(10, 12), "10 rows, but the table has 12")
})

# `make test-spark` runs this. sparklyr 1.9.3 cannot copy a table to Spark with
# dbplyr 2.6; sparklyr 1.9.6 can.
test_that("a Spark table gives the fit in memory", {
  skip_if(!nzchar(Sys.getenv("LIKELM_TEST_SPARK")), "Spark is not asked for")
  withr::local_dir(withr::local_tempdir())
  withr::local_envvar(SPARK_LOCAL_IP = "127.0.0.1")
  config <- sparklyr::spark_config()
  config[c("spark.driver.host", "spark.driver.bindAddress")] <- "127.0.0.1"
  config$sparklyr.connect.enablehivesupport <- FALSE
  spark <- sparklyr::spark_connect("local[2]", config = config)
  withr::defer(sparklyr::spark_disconnect(spark))

  data <- chunk_data()[c("y", "x", "z", "w", "g", "k", "flag")]
  data$k <- as.integer(data$k)
  data$z[1L] <- data$g[2L] <- data$k[3L] <- data$flag[4L] <- NA
  data$day <- as.Date("2024-01-01") + (1:36)^2 %% 37
  data$unused <- as.POSIXct(data$day)
  # Some partitions are empty, and in one `g` is all NA.
  table <- sparklyr::sdf_repartition(sparklyr::sdf_copy_to(spark, data), 6, "g")
  formula <- y ~ poly(x, 2) + z * g + factor(k) + flag + day
  expect_same_fit(
    likelm_chunks(formula, table, weights = w), lm(formula, data, weights = w)
  )
  expect_likelm_error(likelm_chunks(y ~ scale(x), table), "`center =`")
  die <- function(x) tools::pskill(Sys.getpid(), tools::SIGKILL)
  expect_likelm_error(likelm_chunks(y ~ die(x), table), "Spark failed")
})
