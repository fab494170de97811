mod moves;
mod play;
mod simd;
