# Correct digits on NIST's Statistical Reference Datasets, under default
# settings, beside the peers that are installed.
#
#   Rscript bench/accuracy.R DIR [CSV]
#
# DIR holds each set as NAME.csv, the certified values in certified.csv and
# summary.csv, and in limit.csv the digits of the exact solution for the data as
# doubles. Exits with status 1 if likelm has fewer than min(limit, 14) - 1, or
# fewer than 11 on a regression set that is cut into chunks. CSV gets the
# worst of the four quantities, for each set and fitter.

library(likelm)

folder <- commandArgs(TRUE)[1L]
if (is.na(folder) || !file.exists(file.path(folder, "limit.csv"))) {
  stop("Give the folder of the NIST sets: Rscript bench/accuracy.R DIR")
}
read <- function(name) utils::read.csv(file.path(folder, paste0(name, ".csv")))

quantities <- c(
  coef = "Coefficients", se = "Standard errors", sigma = "Residual SD",
  r_squared = "R squared"
)

# The data, the model and the certified values. ANOVA sets certify no
# coefficients, and exact fits are judged on their coefficients alone.
read_set <- function(about, terms) {
  data <- read(about$dataset)
  terms <- terms[terms$dataset == about$dataset, ]
  right <- list(
    coef = terms$estimate, se = terms$std_error, sigma = about$residual_sd,
    r_squared = about$r_squared
  )
  if (about$residual_sd == 0) right <- right["coef"]
  list(
    data = data, formula = set_formula(about, names(data)),
    right = right[lengths(right) > 0L]
  )
}

set_formula <- function(about, columns) {
  if ("group" %in% columns) {
    y ~ factor(group)
  } else if (length(columns) > 2L) {
    stats::reformulate(setdiff(columns, "y"), "y")
  } else if (about$intercept) {
    eval(bquote(y ~ poly(x, .(about$degree), raw = TRUE)))
  } else {
    y ~ 0 + x
  }
}

# Each fitter gives those of the quantities that its package reports.
from_summary <- function(fit) {
  found <- summary(fit)
  list(
    coef = coef(fit), se = found$coefficients[, 2L], sigma = found$sigma,
    r_squared = found$r.squared
  )
}

fitters <- list(
  likelm = function(formula, data) from_summary(likelm(formula, data)),
  lm = function(formula, data) from_summary(lm(formula, data)),
  biglm = function(formula, data) {
    fit <- biglm::biglm(formula, data)
    list(
      coef = coef(fit), se = sqrt(diag(vcov(fit))),
      sigma = sqrt(deviance(fit) / fit$df.resid), r_squared = summary(fit)$rsq
    )
  },
  RcppEigen = function(formula, data) {
    fit <- RcppEigen::fastLm(formula, data)
    utils::modifyList(from_summary(fit), list(sigma = fit$s))
  },
  fixest = function(formula, data) {
    fit <- fixest::feols(formula, data, vcov = "iid", notes = FALSE)
    list(
      coef = coef(fit), se = fixest::se(fit), sigma = sigma(fit),
      r_squared = fixest::r2(fit, "r2")
    )
  },
  collapse = function(formula, data) {
    x <- model.matrix(formula, data)
    list(coef = collapse::flm(data$y, x, method = "chol"))
  },
  speedglm = function(formula, data) {
    fit <- speedglm::speedlm(formula, data)
    found <- summary(fit)
    list(
      coef = coef(fit), se = found$coefficients[, 2L],
      sigma = sqrt(found$var.res), r_squared = found$r.squared
    )
  }
)

# Moments of `size` rows at a time, merged in a random order.
chunked_fitter <- function(size) {
  function(formula, data) {
    chunks <- split(data, (seq_len(nrow(data)) - 1L) %/% size)
    moments <- lapply(chunks, function(chunk) likelm_moments(formula, chunk))
    from_summary(likelm(Reduce(merge, sample(moments))))
  }
}

installed <- vapply(names(fitters), requireNamespace, NA, quietly = TRUE)
installed[["lm"]] <- TRUE

# Of the worst term, from 0 to 15. A dropped term or a failed fit has none.
correct_digits <- function(got, right) {
  if (length(got) != length(right) || anyNA(got)) {
    return(0)
  }
  min(15, max(0, -log10(max(abs(as.vector(got) - right) / abs(right)))))
}

# NA for a quantity that is not certified, or that the fitter does not report.
score <- function(set, fitter) {
  got <- tryCatch(
    suppressMessages(suppressWarnings(fitter(set$formula, set$data))),
    error = function(e) lapply(set$right, function(right) NA)
  )
  vapply(names(quantities), function(name) {
    judged <- !is.null(set$right[[name]]) && name %in% names(got)
    if (judged) correct_digits(got[[name]], set$right[[name]]) else NA
  }, 0)
}

# Prints the sets that are judged, and returns how many fall short.
report <- function(title, digits, needed, ours) {
  shown <- formatC(digits, format = "f", digits = 1L)
  shown[is.na(digits)] <- ""
  judged <- !is.na(needed)
  met <- rowSums(digits[, ours, drop = FALSE] >= needed, na.rm = TRUE)
  short <- judged & met < length(ours)
  shown <- cbind(shown, ` ` = ifelse(short, "SHORT", ""))
  cat("\n", title, "\n", sep = "")
  print(shown[judged, , drop = FALSE], quote = FALSE, right = TRUE)
  sum(short)
}

options(width = 120L)
about <- read("summary")
sets <- lapply(split(about, about$dataset), read_set, read("certified"))
sets <- sets[about$dataset]
limits <- read("limit")
limits <- limits[match(names(sets), limits$dataset), ]

scores <- lapply(fitters[installed], function(fitter) {
  t(vapply(sets, score, numeric(length(quantities)), fitter))
})
short <- vapply(names(quantities), function(name) {
  certified <- vapply(sets, function(set) !is.null(set$right[[name]]), NA)
  digits <- vapply(scores, function(all) all[, name], numeric(length(sets)))
  limit <- ifelse(certified, limits[[name]], NA)
  needed <- pmin(limit, 14) - 1
  report(quantities[[name]], cbind(limit, digits), needed, "likelm")
}, 0)

cat("\nRcppEigen is fastLm(), fixest feols(), collapse flm() by Cholesky, and")
cat(" speedglm speedlm().\n")
if (!all(installed)) cat("Not installed:", names(which(!installed)), "\n")

set.seed(1)
regressions <- Filter(function(set) !is.null(set$right$coef), sets)
sizes <- c("1 row" = 1L, "7 rows" = 7L, "50 rows" = 50L)
chunked <- vapply(lapply(sizes, chunked_fitter), function(fitter) {
  vapply(regressions, function(set) min(score(set, fitter), na.rm = TRUE), 0)
}, numeric(length(regressions)))
short <- c(short, report(
  "In chunks, merged in a random order: the worst of all four quantities",
  chunked, rep(11, nrow(chunked)), names(sizes)
))

csv <- commandArgs(TRUE)[2L]
if (!is.na(csv)) {
  worst <- function(digits) {
    do.call(pmin, c(as.data.frame(digits), na.rm = TRUE))
  }
  limit <- replace(limits[names(quantities)], is.na(scores$likelm), NA)
  table <- data.frame(
    set = names(sets), limit = worst(limit), lapply(scores, worst),
    chunked = worst(chunked)[match(names(sets), rownames(chunked))]
  )
  table[-1L] <- round(table[-1L], 1L)
  utils::write.csv(table, csv, row.names = FALSE)
}

cat("\n")
cat(length(sets), "sets,", sum(short), "results short of their target\n")
quit(status = sum(short) > 0)
