//! A test that rules most words out before they are hashed whole.

/// A word's length, first byte and last byte.
pub type Outline = (usize, u8, u8);

/// A bit for each outline that has been added. It may err, but only towards yes.
#[derive(Debug, Default)]
pub struct Prefilter(Vec<u64>);

const BITS: u32 = 13;

impl Prefilter {
    pub fn add(&mut self, outline: Outline) {
        self.0.resize((1 << BITS) / 64, 0);
        let bit = bit_of(outline);
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    pub fn may_have(&self, outline: Outline) -> bool {
        let bit = bit_of(outline);
        self.0.get(bit / 64).is_some_and(|bits| bits >> (bit % 64) & 1 == 1)
    }
}

pub fn outline(word: &[u8]) -> Outline {
    (word.len(), word.first().copied().unwrap_or(0), word.last().copied().unwrap_or(0))
}

/// Blind to case, since bit 5 of each letter is set.
fn bit_of((length, first, last): Outline) -> usize {
    let packed = u32::from_le_bytes([first, last, length as u8, 0]) | 0x2020;
    (packed.wrapping_mul(0x9e37_79b1) >> (u32::BITS - BITS)) as usize
}
