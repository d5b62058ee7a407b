#pragma once

#include <QTemporaryDir>

#include <string>

namespace statewick::test {

/// Writes a file below `folder`, with the folders that lead to it, and returns its path.
std::string writeScratch(const QTemporaryDir& folder, const std::string& name, const std::string& bytes);

/// Aborts if the file cannot be read.
std::string bytesOf(const std::string& path);

/// The text with its first `from` replaced. Aborts if there is none.
std::string replaced(std::string text, const std::string& from, const std::string& to);

inline QString partOrWhole(const std::string& text, const std::string& part) {
    return QString::fromStdString(text.find(part) == std::string::npos ? text : part);
}

} // namespace statewick::test

/// Shows the whole text when it fails.
#define VERIFY_CONTAINS(text, part)                                                                          \
    QCOMPARE(statewick::test::partOrWhole(text, part), QString::fromStdString(part))

/// Shows the error of a Result when it fails.
#define VERIFY_RESULT(result) QVERIFY2(result, (result) ? "" : (result).error().toString().c_str())
