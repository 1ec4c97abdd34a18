# Copy this file and put in your own names. They count from the folder in which you run the command.
corpus:
  - treebank/train.conllu
  - treebank/dev.conllu
language: nl
min_freq: 3
lexicon: my-expressions.txt # leave this line out for DUCAME
out: results/treebank
