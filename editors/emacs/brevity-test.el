;;; brevity-test.el --- Drives brevity.el in a copy of the example project  -*- lexical-binding: t; -*-

(require 'brevity)
(require 'eglot)
(require 'ert)

(defconst brevity-test--project default-directory)

(defun brevity-test--wait-for (condition)
  (with-timeout (30 (ert-fail (list "timed out waiting for" condition)))
    (while (not (funcall condition))
      (accept-process-output nil 0.05))))

(defun brevity-test--visit (path)
  (switch-to-buffer (find-file-noselect (expand-file-name path brevity-test--project)))
  ;; Eglot connects after the current command, and a batch run has none.
  (run-hooks 'post-command-hook))

(defun brevity-test--open (path)
  (brevity-test--visit path)
  (brevity-test--wait-for #'eglot-managed-p))

(defun brevity-test--go-to (text)
  (goto-char (point-min))
  (let ((case-fold-search nil))
    (search-forward text))
  (goto-char (match-beginning 0)))

(defun brevity-test--hover-on (text)
  (brevity-test--go-to text)
  (let (shown)
    (eglot-hover-eldoc-function (lambda (hover &rest _) (setq shown hover)))
    (brevity-test--wait-for (lambda () shown))
    shown))

(defun brevity-test--has-finding (text)
  (flymake-start)
  (seq-some (lambda (finding) (string-search text (flymake-diagnostic-text finding)))
            (flymake-diagnostics)))

(ert-deftest brevity-hover-expands-an-alias ()
  (brevity-test--open "received.brv")
  (should (string-search "services/booking/src/handlers/seats.rs" (brevity-test--hover-on "H.seats"))))

(ert-deftest brevity-a-draft-gets-findings ()
  (brevity-test--open "draft.brv")
  (brevity-test--wait-for (lambda () (brevity-test--has-finding "R.rolout"))))

(ert-deftest brevity-a-dictionary-shares-the-server-of-the-threads ()
  (brevity-test--open "received.brv")
  (let ((server (eglot-current-server)))
    (brevity-test--open ".brevity/DICT.md")
    (should (eq server (eglot-current-server))))
  (should (derived-mode-p (if (fboundp 'markdown-mode) 'markdown-mode 'text-mode)))
  (should (string-search "services/booking/src/handlers/X.rs" (brevity-test--hover-on "srv/handlers"))))

(ert-deftest brevity-a-path-completes-until-it-is-whole ()
  (brevity-test--open ".brevity/DICT.md")
  (goto-char (point-max))
  (insert "TALK = transcripts/lea")
  (completion-at-point)
  (should (looking-back "TALK = transcripts/lead\\.jsonl" nil))
  ;; With nothing on offer, no menu can take the next RET.
  (should-not (all-completions "" (nth 2 (eglot-completion-at-point))))
  (revert-buffer t t t))

(ert-deftest brevity-other-markdown-is-left-alone ()
  (brevity-test--open ".brevity/DICT.md")
  (dolist (path '("DICT.md" ".brevity/notes.md"))
    (brevity-test--visit path)
    (should-not (eglot-managed-p))))

(ert-deftest brevity-a-thread-sets-no-variables ()
  (write-region "-*- fill-column: 3 -*-\n" nil (expand-file-name "local.brv" brevity-test--project))
  (brevity-test--open "local.brv")
  (should-not (local-variable-p 'fill-column)))

(ert-deftest brevity-requests-prohibitions-and-conditions-have-faces ()
  (with-temp-buffer
    (insert "DO NOT merge UNTIL green; REPLY «a «b» HOLD c»\nWILL TELL @dev WARN=3\n")
    (brevity-mode)
    (font-lock-ensure)
    (pcase-dolist (`(,word . ,face)
                   '(("DO" . brevity-prohibition) ("UNTIL" . brevity-condition) ("REPLY" . brevity-request)
                     ("HOLD" . font-lock-string-face) ("TELL" . font-lock-keyword-face) ("WARN" . nil)))
      (brevity-test--go-to word)
      (should (equal (cons word (get-text-property (point) 'face)) (cons word face))))))
