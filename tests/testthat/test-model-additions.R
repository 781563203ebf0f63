test_that("many candidates each give what their own lm gives", {
  set.seed(1)
  d <- as.data.frame(matrix(rnorm(60 * 70), 60L))
  d[c("g", "h")] <- list(gl(3L, 1L, 60L), gl(10L, 6L))
  d$V40 <- 2 * d$V1
  d$w <- c(0, runif(59L))
  d$y <- d$V1 + d$V50 + rnorm(60L)
  scope <- c(paste0("V", 3:70), "h", "g:V2", "V1:h", "V2:V3:V4:V5:V6")
  for (base in c(y ~ V1 + g + offset(V2), y ~ 0 + V1, y ~ 1)) {
    table <- add1(likelm(base, d, weights = w, offset = V9), scope)
    fits <- lapply(c("none", scope), function(term) {
      if (term %in% scope) base[[3L]] <- call("+", base[[3L]], str2lang(term))
      lm(base, d, weights = w, offset = V9)
    })
    rss <- vapply(fits, deviance, 0)
    expect_same(table$RSS, rss)
    expect_same(table$`Sum of Sq`[-1L], rss[1L] - rss[-1L])
    ranks <- vapply(fits, `[[`, 0, "rank")
    expect_same(table$Df[-1L], ranks[-1L] - ranks[1L])
  }
})

test_that("a value that one candidate lacks drops its row from every batch", {
  set.seed(2)
  d <- as.data.frame(matrix(rnorm(50 * 41), 50L))
  d$V41[7L] <- NA
  scope <- paste0("V", 2:41)
  expect_warning(table <- add1(likelm(V1 ~ 1, d), scope), "49 of the fit's 50")
  expect_same(table, add1(lm(V1 ~ 1, d[-7L, ]), scope))
})
