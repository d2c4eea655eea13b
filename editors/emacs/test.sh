#!/usr/bin/env bash
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../tools.sh"

debian_tools emacs-nox elpa-eglot elpa-markdown-mode

# The dictionary's mode and the hover's format both depend on whether markdown-mode is there.
for packages in "'(all)" "'((markdown-mode nil) all)"; do
  new_home
  cp "$repository"/editors/emacs/*.el "$home"
  emacs=(isolated emacs --batch --no-init-file --directory "$home"
    --eval "(progn (require 'package) (setq package-load-list $packages) (package-initialize))")
  "${emacs[@]}" --eval '(setq byte-compile-error-on-warn t)' --funcall batch-byte-compile "$home"/*.el
  "${emacs[@]}" --load brevity-test --funcall ert-run-tests-batch-and-exit
done
