name: mwe-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - pip
  # pyproject.toml lists the libraries: jupyterlab, pandas, statsmodels, scikit-learn and the rest.
  - pip:
      - --editable .[lab,text,ducame,cluster,translation,checks]
