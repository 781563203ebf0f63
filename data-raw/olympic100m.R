# Makes data/olympic100m.rda and data/olympic100m_later.rda.
# Run from the package's root: Rscript data-raw/olympic100m.R

# Men's 100 m winning times in seconds, by the year that names the Games.
winning_time <- c(
  `1896` = 12.00, `1900` = 11.00, `1904` = 11.00, `1906` = 11.20,
  `1908` = 10.80, `1912` = 10.80, `1920` = 10.80, `1924` = 10.60,
  `1928` = 10.80, `1932` = 10.30, `1936` = 10.30, `1948` = 10.30,
  `1952` = 10.40, `1956` = 10.50, `1960` = 10.20, `1964` = 10.00,
  `1968` = 9.95, `1972` = 10.14, `1976` = 10.06, `1980` = 10.25,
  `1984` = 9.99, `1988` = 9.92, `1992` = 9.96, `1996` = 9.84,
  `2000` = 9.87, `2004` = 9.85, `2008` = 9.69, `2012` = 9.63,
  `2016` = 9.81, `2020` = 9.80, `2024` = 9.79
)

games_between <- function(first, last) {
  year <- as.numeric(names(winning_time))
  kept <- year >= first & year <= last
  data.frame(year = year[kept], time = unname(winning_time[kept]))
}

olympic100m <- games_between(1896, 2008)
olympic100m_later <- games_between(2012, 2024)

save(olympic100m, file = "data/olympic100m.rda", compress = "bzip2")
save(olympic100m_later, file = "data/olympic100m_later.rda", compress = "bzip2")
