// Stands in for the header of beignet's own extensions, which no other driver has.
