# The default corpus, restricted to the twelve verbs of the 2005 report.
verbs: report
min_freq: 5
out: results/report
