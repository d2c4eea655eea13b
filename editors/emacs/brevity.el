;;; brevity.el --- Read and write brevity messages  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1") (eglot "1.9"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Major modes for brevity threads and dictionaries.  Both start
;; brevity-lsp through Eglot, which gives hovers, findings and completion.

;;; Code:

(defvar eglot-server-programs)
(declare-function eglot-ensure "eglot")

(defgroup brevity nil
  "The shorthand in which coding agents message each other."
  :group 'languages)

(defcustom brevity-program "brevity-lsp"
  "The language server's name or path."
  :type 'string
  :risky t)

(defface brevity-request '((t :inherit (bold font-lock-function-name-face)))
  "A verb that asks for something.")

(defface brevity-prohibition '((t :inherit error))
  "A verb that forbids or pauses something.")

(defface brevity-condition '((t :inherit warning))
  "A word that opens a clause.")

(defun brevity--words (words face)
  "Return a font-lock rule that gives FACE to WORDS, a regexp.
They must stand alone, unlike in WARN=3 and NO-OP."
  `(,(concat "\\_<\\(" words "\\)\\(?:[:,.]?\\(?:[ \t]\\|$\\)\\|;\\)") 1 ',face))

(defconst brevity--font-lock-keywords
  ;; The first rule to mark a place wins, so no verb counts in a quote.
  `(("^[ \t]*~~~.*" . 'font-lock-comment-face)
    ("^[ \t]*>.*" . 'font-lock-doc-face)
    ("«\\(?:[^«»\n]\\|«[^«»\n]*»\\)*»?\\|\\B\"[^\"\n]*\"?\\|“[^”\n]*”?\\|`[^`\n]*`?"
     . 'font-lock-string-face)
    ,(brevity--words "WILL\\(?: NOT\\)?\\(?: TELL\\)?\\|DONE\\(?: TELL\\)?" 'font-lock-keyword-face)
    ,(brevity--words "DO NOT\\|NO\\|HOLD" 'brevity-prohibition)
    ,(brevity--words "DO\\|REPLY\\|TELL\\|ASK[0-9]\\{,2\\}" 'brevity-request)
    ,(brevity--words (regexp-opt '("IF" "THEN" "ELSE" "WHEN" "UNTIL" "UNLESS")) 'brevity-condition)
    ,(brevity--words (concat (regexp-opt '("GO" "DEC" "FIX" "WARN" "WHY" "CHK" "FILES" "OWN" "ORDER"
                                           "NUM" "HDR" "MERGED" "READY" "ACK" "DEF"))
                             "\\|A[0-9]\\{1,2\\}")
                     'font-lock-keyword-face)
    ("\\_<R\\.[[:alnum:]_-]+\\|#[0-9]+" . 'font-lock-constant-face)))

(defun brevity--project (folder)
  "Return the project of the nearest .brevity at or above FOLDER."
  (let ((root (locate-dominating-file folder ".brevity")))
    (and root (cons 'transient (expand-file-name root)))))

(defun brevity--start-server ()
  "Connect this buffer to the server, or say what is missing."
  ;; Outside version control, each folder would get a server of its own.
  (add-hook 'project-find-functions #'brevity--project 90 t)
  (cond ((not buffer-file-name))
        ((not (executable-find brevity-program))
         (message "Cannot find %s.  Install it, or set `brevity-program'" brevity-program))
        ((require 'eglot nil t) (eglot-ensure))
        (t (message "brevity needs the eglot package"))))

;;;###autoload
(define-derived-mode brevity-mode text-mode "Brevity"
  "Major mode for a thread of brevity messages."
  (setq font-lock-defaults '(brevity--font-lock-keywords t))
  ;; A line break ends a statement, so long lines wrap only on the screen.
  (setq-local normal-auto-fill-function #'ignore)
  (visual-line-mode)
  (brevity--start-server))

(defalias 'brevity--prose-mode (if (fboundp 'markdown-mode) 'markdown-mode #'text-mode))

;; Eglot picks buffers by major mode, so only a mode of their own keeps it out of other Markdown.
;;;###autoload (autoload 'brevity-dictionary-mode "brevity" nil t)
(define-derived-mode brevity-dictionary-mode brevity--prose-mode "Brevity-Dict"
  "Major mode for a brevity dictionary."
  (brevity--start-server))

;;;###autoload
(let ((thread "\\.\\(?:brv\\|brevity\\)\\'"))
  (add-to-list 'auto-mode-alist (cons thread #'brevity-mode))
  (add-to-list 'auto-mode-alist '("/\\.brevity/DICT\\(?:\\.[^/]*\\)?\\.md\\'" . brevity-dictionary-mode))
  ;; Someone else wrote a received message, so it must not be able to set variables.
  (add-to-list 'inhibit-local-variables-regexps thread))

(with-eval-after-load 'eglot
  ;; One server for both, so that an unsaved dictionary reaches open threads.
  (add-to-list 'eglot-server-programs
               `(((brevity-mode :language-id "brevity") (brevity-dictionary-mode :language-id "markdown"))
                 . ,(lambda (&rest _) (list brevity-program)))))

(provide 'brevity)
;;; brevity.el ends here
