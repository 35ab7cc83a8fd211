//! Techniques.
