//! The web pages of a repository, worked out from its remote's address alone.

use crate::model::RefKind;
use crate::text::is_digits;

#[derive(Debug)]
pub struct Forge {
    software: Software,
    /// The repository's own page. It is rebuilt from the host and the path, so it holds no credentials.
    home: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Software {
    GitHub,
    GitLab,
    Bitbucket,
    /// Forgejo has the same pages.
    Gitea,
}

impl Forge {
    /// None unless the form of the forge's pages is known.
    pub fn of(address: &str) -> Option<Self> {
        let (scheme, authority, path) = split(address)?;
        let server = authority.rsplit('@').next()?.to_ascii_lowercase();
        let (host, port) = server.split_once(':').unwrap_or((&server, ""));
        let host = web_host(host);
        let software = software_at(host)?;
        let path = path.trim_matches('/');
        let path = path.strip_suffix(".git").unwrap_or(path);
        let fits = match path.split('/').count() {
            0 | 1 => false,
            2 => true,
            _ => matches!(software, Software::GitLab | Software::Gitea),
        };
        if !fits || !path.split('/').all(is_name) || !host.split('.').all(is_name) {
            return None;
        }
        let home = match scheme {
            "http" | "https" if is_digits(port) => format!("{scheme}://{host}:{port}/{path}"),
            "http" | "https" if port.is_empty() => format!("{scheme}://{host}/{path}"),
            // The port of these is not that of the web pages.
            "ssh" | "git+ssh" | "git" => format!("https://{host}/{path}"),
            _ => return None,
        };
        Some(Self { software, home })
    }

    /// None for a number of unstated kind, where issues and pull requests are counted apart.
    pub fn numbered(&self, kind: RefKind, number: u64) -> Option<String> {
        let folder = match (self.software, kind) {
            (Software::GitHub, RefKind::PullRequest) => "pull",
            (Software::Gitea, RefKind::PullRequest) => "pulls",
            (Software::GitLab, RefKind::PullRequest) => "-/merge_requests",
            (Software::Bitbucket, RefKind::PullRequest) => "pull-requests",
            (Software::GitLab, RefKind::Issue) => "-/issues",
            (Software::Bitbucket, RefKind::Issue) => "issues",
            (Software::GitHub | Software::Gitea, RefKind::Issue | RefKind::Unstated) => "issues",
            (Software::GitLab | Software::Bitbucket, RefKind::Unstated) => return None,
        };
        Some(format!("{}/{folder}/{number}", self.home))
    }

    pub fn commit(&self, id: &str) -> String {
        let folder = match self.software {
            Software::GitHub | Software::Gitea => "commit",
            Software::GitLab => "-/commit",
            Software::Bitbucket => "commits",
        };
        format!("{}/{folder}/{id}", self.home)
    }
}

/// The scheme, the authority and the path, of a URL or of `user@host:path`.
fn split(address: &str) -> Option<(&str, &str, &str)> {
    if let Some((scheme, rest)) = address.split_once("://") {
        let (authority, path) = rest.split_once('/')?;
        return Some((scheme, authority, path));
    }
    let (authority, path) = address.split_once(':')?;
    (!authority.contains('/')).then_some(("ssh", authority, path))
}

fn web_host(host: &str) -> &str {
    match host {
        "ssh.github.com" | "www.github.com" => "github.com",
        "altssh.gitlab.com" => "gitlab.com",
        "altssh.bitbucket.org" => "bitbucket.org",
        other => other,
    }
}

/// A server of one's own is known by its first label. A name such as `github.com-work` is an alias of ssh's.
fn software_at(host: &str) -> Option<Software> {
    match host.split('.').collect::<Vec<_>>()[..] {
        ["github", "com"] => Some(Software::GitHub),
        ["gitlab", "com"] => Some(Software::GitLab),
        ["bitbucket", "org"] => Some(Software::Bitbucket),
        ["codeberg", "org"] | ["gitea", "com"] => Some(Software::Gitea),
        [_, second, ..] if second == "com" || second.starts_with("com-") => None,
        ["github", _, _, ..] => Some(Software::GitHub),
        ["gitlab", _, _, ..] => Some(Software::GitLab),
        ["gitea" | "forgejo", _, _, ..] => Some(Software::Gitea),
        _ => None,
    }
}

fn is_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
    !matches!(name, "" | "." | "..") && name.chars().all(is_allowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_address_gives_its_forges_page_or_none() {
        let cases = [
            ("git@github.com:quay/ferry.git", "https://github.com/quay/ferry/pull/7"),
            ("ssh://git@ssh.github.com:443/quay/ferry", "https://github.com/quay/ferry/pull/7"),
            ("https://me:s3@cret@GitHub.com/quay/ferry/", "https://github.com/quay/ferry/pull/7"),
            (
                "https://gitlab.example.org:8443/a/b/c.git",
                "https://gitlab.example.org:8443/a/b/c/-/merge_requests/7",
            ),
            (
                "ssh://git@gitlab.example.org:2222/a/b.git",
                "https://gitlab.example.org/a/b/-/merge_requests/7",
            ),
            ("bitbucket.org:quay/ferry.git", "https://bitbucket.org/quay/ferry/pull-requests/7"),
            ("https://codeberg.org/quay/ferry", "https://codeberg.org/quay/ferry/pulls/7"),
            ("git@forgejo.example.org:quay/ferry", "https://forgejo.example.org/quay/ferry/pulls/7"),
            ("https://me:s3/cret@github.com/quay/ferry", ""),
            ("https://github.com/quay/ferry?token=s3cret", ""),
            ("git@github.com-work:quay/ferry.git", ""),
            ("https://bitbucket.example.org/scm/quay/ferry.git", ""),
            ("https://git.example.org/quay/ferry.git", ""),
            ("/srv/github.com:quay/ferry", ""),
            ("file://github.com/quay/ferry", ""),
        ];
        for (address, expected) in cases {
            let page = Forge::of(address).and_then(|forge| forge.numbered(RefKind::PullRequest, 7));
            assert_eq!(page.unwrap_or_default(), expected, "{address}");
        }
    }
}
