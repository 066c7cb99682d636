"""From a failing case to a finding: blame, signature, shrinking, and the files that users keep."""
