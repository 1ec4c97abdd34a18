name: mwe-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  # The workbook
  - jupyterlab
  - ipywidgets
  - papermill
  - nbconvert
  - pandas>=2.2
  - polars>=1.36
  - pyarrow
  - scipy
  - statsmodels
  - scikit-learn>=1.6
  - matplotlib-base
  - seaborn-base
  - click>=8.2
  - filelock
  - distributed
  - jinja2
  - joblib
  - loky
  - lxml
  - openpyxl
  - platformdirs
  - python-xxhash
  - pyyaml
  - tqdm
  # Raw text and the default corpus
  - spacy>=3.8,<3.9
  - spacy-model-nl_core_news_md=3.8
  - nltk
  - nltk_data
  # Checks
  - hypothesis
  - mypy
  - pytest
  - ruff
  - pip:
      - mwe-query==0.2.0a2
      - playwright
      - sil-thot>=3.5.4
      - simplemma>=2
