//! Every analysis against the brute force.
