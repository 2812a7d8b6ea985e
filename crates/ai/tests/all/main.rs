mod adviser;
mod players;
