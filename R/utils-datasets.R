#' Olympic men's 100 m winning times
#'
#' `olympic100m` holds the 27 results from 1896 to 2008, the Intercalated Games
#' of 1906 among them. `olympic100m_later` holds the four from 2012 to 2024: a
#' true out-of-sample test of any model fitted to the first.
#'
#' @format Data frames of 27 and 4 rows, each with two numeric columns:
#' \describe{
#'   \item{year}{The year that names the Games. Those of 2020 were run in 2021.}
#'   \item{time}{The winning time, in seconds.}
#' }
#' @source The official results. The selection in `olympic100m` is that of
#'   Simon Rogers and Mark Girolami, *A First Course in Machine Learning*.
#' @examples
#' plot(olympic100m, xlim = c(1896, 2024), ylim = c(9.5, 12))
#' points(olympic100m_later, pch = 19)
"olympic100m"

#' @rdname olympic100m
#' @format NULL
"olympic100m_later"
