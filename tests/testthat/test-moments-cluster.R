# Workers on this machine, which find likelm where this process does.
local_cluster <- function(size = 2L, frame = parent.frame()) {
  testthat::skip_on_cran()
  libraries <- paste(.libPaths(), collapse = .Platform$path.sep)
  cluster <- withr::with_envvar(
    c(R_LIBS = libraries), parallel::makeCluster(size, master = "localhost")
  )
  stop_worker <- function(i) {
    tryCatch(
      parallel::stopCluster(cluster[i]),
      error = function(e) close(cluster[[i]]$con)
    )
  }
  withr::defer(lapply(seq_len(size), stop_worker), frame)
  cluster
}

local_files <- function(chunks, frame = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = frame)
  files <- file.path(folder, paste0(seq_along(chunks), ".rds"))
  Map(saveRDS, chunks, files)
  files
}

test_that("workers read their own files, and give the fit in memory", {
  cluster <- local_cluster()
  data <- chunk_data()
  chunks <- cut_rows(data, 2L)
  chunks[[5L]] <- rev(chunks[[5L]])
  files <- local_files(chunks)
  here <- Sys.getpid()
  read <- function(file) if (Sys.getpid() != here) readRDS(file)
  power <- 2
  bend <- function(x) x^power
  for (formula in c(y ~ bend(x) * g + poly(z, power), y ~ .)) {
    expect_same_fit(
      likelm_chunks(
        formula, files,
        weights = w^power, subset = k > power, read = read, cluster = cluster
      ),
      lm(formula, data, weights = w^power)
    )
  }
  fit <- likelm_chunks(y ~ f, chunks, cluster = cluster)
  expect_same_fit(fit, lm(y ~ f, data))
})

test_that("moments saved by other processes merge, and their fit predicts", {
  cluster <- local_cluster()
  data <- chunk_data()
  save <- function(rows, file) {
    k <- 2
    saveRDS(likelm::likelm_moments(y ~ poly(x, 2) + g + I(z^k), rows), file)
  }
  environment(save) <- globalenv()
  files <- local_files(list(NULL, NULL))
  data$k <- NULL
  parallel::clusterMap(cluster, save, cut_rows(data, 18L), files)
  fit <- likelm(merge(readRDS(files[2L]), readRDS(files[1L])))
  expected <- lm(y ~ poly(x, 2) + g + I(z^2), data)
  expect_equal(predict(fit, data), fitted(expected))
})

test_that("a worker's error and warnings come back, with the moments so far", {
  cluster <- local_cluster()
  chunks <- list(d5, d5, transform(d5, x = Inf), d5)
  error <- expect_likelm_error(
    likelm_chunks(y ~ x, chunks, cluster = cluster), "Chunk 3: `x` is infinite"
  )
  expect_identical(nobs(likelm(error$moments)), 10L)
  expect_warning(
    likelm_chunks(y ~ log(x - 1.5), list(d5), cluster = cluster), "NaN"
  )
})

test_that("a killed worker gives an error, and so does its cluster after", {
  skip_on_os("windows")
  cluster <- local_cluster()
  read <- function(k) {
    if (k == 19L) tools::pskill(Sys.getpid(), tools::SIGKILL)
    data.frame(x = 1:5, y = sqrt(1:5))
  }
  error <- expect_likelm_error(
    likelm_chunks(y ~ x, 1:20, read = read, cluster = cluster), "has died"
  )
  expect_identical(nobs(likelm(error$moments)), 5L * (error$chunk - 1L))
  expect_likelm_error(
    likelm_chunks(y ~ x, list(d5), cluster = cluster), "has died"
  )
})

test_that("an answer left over from an interrupted job is not counted", {
  skip_on_os("windows")
  cluster <- local_cluster(1L)
  here <- Sys.getpid()
  read <- function(k) {
    tools::pskill(here, tools::SIGINT)
    Sys.sleep(0.5)
    data.frame(x = 1:5, y = sqrt(1:5))
  }
  tryCatch(
    likelm_chunks(y ~ x, 1L, read = read, cluster = cluster),
    interrupt = identity
  )
  for (again in 1:2) {
    expect_likelm_error(
      likelm_chunks(y ~ x, list(d5), cluster = cluster), "was interrupted"
    )
  }
})

test_that("a cluster that cannot do the work is refused", {
  expect_likelm_error(likelm_chunks(y ~ x, list(d5), cluster = 2), "must be a")
  cluster <- local_cluster(1L)
  parallel::clusterEvalQ(cluster, .libPaths(character(), include.site = FALSE))
  skip_if(nzchar(system.file(package = "likelm", lib.loc = .Library)))
  expect_likelm_error(
    likelm_chunks(y ~ x, list(d5), cluster = cluster), "cannot load likelm"
  )
})

test_that("a task carries what it uses and nothing else", {
  ballast <- runif(1e5)
  request <- list(formula = y ~ x, scopes = list(), na_action = na.omit)
  task <- utils::removeSource(new_task(request, function(k) d5))
  expect_lt(length(serialize(task, NULL)), 8 * length(ballast) / 10)
})
