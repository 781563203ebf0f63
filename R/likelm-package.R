#' @section Where to start:
#' [likelm()] fits a model, and `vignette("likelm")` is a short tour.
#' [likelm-notation] defines the symbols and terms of these pages.
#'
#' @section Options:
#' Set these with [options()].
#' * `likelm.threads`: how many threads a call may use; 2 by default. With the
#'   same kernel, any count gives exactly the same results.
#' * `likelm.kernel`: which of the processor's instruction sets does the
#'   arithmetic: `"avx512"`, `"avx2"` or `"baseline"`. By default it is the
#'   first of those that the processor has.
#' * `likelm.memory`: the bytes that one piece of work may take; `4e9` by
#'   default. Larger work is refused before it starts. That limits a design to
#'   about 7,000 columns, or a ridge or Bayesian fit with fewer rows than that
#'   to 50 million values. It also limits the number of folds, of a profile's
#'   points, and of the draws of [simulate()], [sample_coef()] and
#'   [sampling_distribution()].
#' * `likelm.progress`: whether long work shows its progress; by default, in
#'   interactive use.
#'
#' @section Conditions:
#' Errors have class `likelm_error` and warnings `likelm_warning`. An argument
#' that a method does not know is an error, so a misspelt one cannot go unseen.
#' @useDynLib likelm, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @import stats
#' @aliases NULL likelm-package
#' @keywords internal
"_PACKAGE"

#' Symbols and terms in these pages
#'
#' The model says that row i's response is a linear function of its predictors,
#' plus independent Gaussian noise:
#' \deqn{t_i = x_i^T w + \epsilon_i, \qquad
#'   \epsilon_i \sim N(0, \sigma^2 / a_i).}{
#'   t_i = x_i^T w + e_i,  e_i ~ N(0, sigma^2 / a_i).}
#' `vignette("lecture-1")` builds up the theory from there.
#'
#' @section Symbols:
#' | symbol | meaning |
#' | --- | --- |
#' | \eqn{t} | the response, or target: the formula's left side |
#' | \eqn{X} | the model matrix: the columns that the formula's terms make |
#' | \eqn{x_i} | row i of \eqn{X} |
#' | \eqn{w}, \eqn{\hat w}{w-hat} | the coefficients, and their estimate |
#' | \eqn{a_i} | row i's weight, which is 1 unless you give `weights` |
#' | \eqn{A} | the diagonal matrix of the weights; with none, leave it out |
#' | \eqn{r_i} | a residual, \eqn{t_i - x_i^T \hat w}{t_i - x_i^T w-hat} |
#' | RSS | the residual sum of squares, \eqn{\sum a_i r_i^2} |
#' | n | the number of rows that have a positive weight |
#' | p | the rank: the number of coefficients that are not aliased |
#' | \eqn{\sigma} | the noise's standard deviation (SD), at weight 1 |
#' | ML | maximum likelihood |
#' | \eqn{\hat\sigma^2}{sigma-hat^2} | the ML variance, RSS / n |
#' | \eqn{s^2} | the unbiased variance, RSS / (n - p): see [likelm-variances] |
#' | \eqn{L} | the likelihood: the data's density, given the parameters |
#'
#' @section Terms:
#' \describe{
#'   \item{aliased}{A column is aliased if it is a combination of earlier ones.
#'     The data cannot tell its effect from theirs, so its coefficient is `NA`.
#'     Columns that are combinations of one another are *collinear*.}
#'   \item{coverage}{How often an interval holds the truth, over many data
#'     sets. An interval or a test is *exact* if it is right as often as it
#'     says, however few the rows.}
#'   \item{degrees of freedom}{How many independent values an estimate of the
#'     noise rests on: n - p for a plain fit. With fewer, intervals are wider.}
#'   \item{exact fit}{One whose residuals are all zero. Its likelihood grows
#'     without limit as \eqn{\sigma} shrinks, and so has no maximum.}
#'   \item{flat prior}{A prior that favours no value over another.}
#'   \item{leverage}{How far a row pulls the fit towards itself, from 0 to 1.
#'     Rows with unusual predictors have the most.}
#'   \item{moments}{The sums \eqn{X^T A X}, \eqn{X^T A t} and \eqn{t^T A t}.
#'     They are all that a fit needs of its rows: see [likelm_moments()].}
#'   \item{nested}{One model is nested in another if the larger can make every
#'     fit that the smaller can, as a quadratic can make any line.}
#'   \item{offset}{A part of the mean that is known, and gets no coefficient.}
#'   \item{prior, posterior}{Distributions that say what we believe of the
#'     parameters before seeing the data, and after.}
#'   \item{REML}{Restricted maximum likelihood. It estimates the noise from the
#'     residuals alone, and so allows for the mean's having been fitted. For
#'     constant noise it gives \eqn{s^2}.}
#'   \item{standard error}{The estimated SD of an estimate, over many data sets.
#'     A *robust* one does not assume that the noise is constant: see
#'     [likelm-noise].}
#'   \item{Wald test}{A test of whether some coefficients are zero, which
#'     compares their estimates with their covariance.}
#' }
#' @name likelm-notation
NULL
