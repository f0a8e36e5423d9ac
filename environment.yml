# conda env create -f environment.yml, from the folder that holds this file.
name: mvalib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - numpy>=2
  - scipy>=1.13
  - matplotlib-base>=3.9
  - scikit-learn>=1.5
  - scikit-image>=0.25
  - jupyterlab>=4.2
  - ipywidgets>=8.1
  - pip
  - pip:
      - .
