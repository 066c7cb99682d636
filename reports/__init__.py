"""Tables and pages made from the plain records of campaign folders."""
