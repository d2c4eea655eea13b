//! Finds the loops in what waits for what.

use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The indexes of the edges of each loop. Loops that share a node are one.
pub fn loops<N: Hash + Eq>(edges: &[(N, N)]) -> Vec<Vec<usize>> {
    let mut numbers: FxHashMap<&N, usize> = FxHashMap::default();
    let mut number = |node| {
        let next = numbers.len();
        *numbers.entry(node).or_insert(next)
    };
    let edges: Vec<(usize, usize)> = edges.iter().map(|(from, to)| (number(from), number(to))).collect();
    let (mut forward, mut backward) = (vec![Vec::new(); numbers.len()], vec![Vec::new(); numbers.len()]);
    for &(from, to) in &edges {
        forward[from].push(to);
        backward[to].push(from);
    }
    // Kosaraju's algorithm, with stacks in place of recursion.
    let (mut finished, mut seen) = (Vec::new(), vec![false; forward.len()]);
    for start in 0..forward.len() {
        if seen[start] {
            continue;
        }
        seen[start] = true;
        let mut stack = vec![start];
        while let Some(&node) = stack.last() {
            match forward[node].pop() {
                Some(next) if seen[next] => {}
                Some(next) => {
                    seen[next] = true;
                    stack.push(next);
                }
                None => finished.extend(stack.pop()),
            }
        }
    }
    let mut component = vec![None; forward.len()];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            if component[node].is_none() {
                component[node] = Some(root);
                stack.append(&mut backward[node]);
            }
        }
    }
    let mut inner: Vec<usize> =
        (0..edges.len()).filter(|&at| component[edges[at].0] == component[edges[at].1]).collect();
    inner.sort_by_key(|&at| component[edges[at].0]);
    inner.chunk_by(|&a, &b| component[edges[a].0] == component[edges[b].0]).map(<[_]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::loops;

    #[test]
    fn only_edges_on_a_loop_are_given() {
        let mut found = loops(&[(0, 1), (1, 2), (2, 1), (2, 3), (3, 4), (4, 4), (0, 3)]);
        found.sort();
        assert_eq!(found, [vec![1, 2], vec![5]]);
    }
}
