"""Stacked deals that several tests play."""

SCHNAPSEN = {
    "hands": ["AS TS KH QH JH", "AD TD KC QC JS"],
    "trump": "AH",
    "stock": "JD TH AC TC JC KS QS KD QD",
    "leader": 0,
}
