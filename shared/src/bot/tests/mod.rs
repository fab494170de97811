mod moves;
mod play;
