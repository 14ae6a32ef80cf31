//! Tests of whole campaigns.
