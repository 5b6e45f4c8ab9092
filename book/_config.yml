title: tabdistill
author: the tabdistill authors
copyright: "2027"
only_build_toc_files: true
execute:
  execute_notebooks: "off"  # papermill has executed them
parse:
  myst_enable_extensions: [deflist, dollarmath]
sphinx:
  config:
    # Jupyter Book's own list has Thebe too, whose script throws an error on every page.
    extensions:
      [sphinx_togglebutton, sphinx_copybutton, myst_nb, jupyter_book, sphinx_external_toc,
       sphinx_comments, sphinx_design, sphinx_book_theme, sphinx-mathjax-offline,
       sphinx.ext.autodoc, sphinx_click]
    html_extra_path: [downloads]
    autodoc_typehints: none
    default_role: code
    myst_heading_anchors: 3
    nb_code_prompt_show: Show code
    nb_code_prompt_hide: Hide code
    nb_merge_streams: true
    html_static_path: [_static]
    html_css_files: [book.css]
