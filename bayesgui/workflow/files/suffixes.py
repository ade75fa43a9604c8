"""How the names of the files that can be opened end. It imports nothing, since the start page needs it."""

SPREADSHEET_SUFFIXES = (
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    *(".csv", ".tsv", ".txt", ".tab"),
    *(".mdb", ".accdb", ".sav", ".zsav", ".arff"),
)
MODEL_SUFFIX = ".bayesmodel"
NBC_SUFFIX = ".nbc"
MODEL_SUFFIXES = (MODEL_SUFFIX, NBC_SUFFIX)
PROJECT_SUFFIX = ".bayesproject"
NETWORK_SUFFIX = ".bif"
ALL_SUFFIXES = (*SPREADSHEET_SUFFIXES, PROJECT_SUFFIX, *MODEL_SUFFIXES, NETWORK_SUFFIX)
