#pragma once

#include <QStringList>

#include <algorithm>

// A search field finds what has every typed word, in any order and any case.
namespace statewick {

inline QStringList wordsOf(const QString& typed) {
    return typed.split(' ', Qt::SkipEmptyParts);
}

inline bool hasAllWords(const QString& text, const QStringList& words) {
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

} // namespace statewick
