"""The words that are recognised in a sheet. They are data: one file for each language, in `resources/languages`."""

from bayesgui.basics.languages.files import entries_of, languages, lines_of
from bayesgui.basics.languages.keys import word_key
from bayesgui.basics.languages.word_list import WordList, words, words_by_language

__all__ = ["WordList", "entries_of", "languages", "lines_of", "word_key", "words", "words_by_language"]
