title: tabdistill
author: the tabdistill authors
copyright: "2027"
only_build_toc_files: true
execute:
  execute_notebooks: "off"  # papermill has executed them
parse:
  myst_enable_extensions: [deflist, dollarmath]
html:
  use_download_button: false
sphinx:
  extra_extensions: [sphinx-mathjax-offline, sphinx.ext.autodoc, sphinx_click]
  config:
    autodoc_typehints: none
    default_role: code
    myst_heading_anchors: 3
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code
    nb_merge_streams: true
    html_static_path: [_static]
    html_css_files: [book.css]
