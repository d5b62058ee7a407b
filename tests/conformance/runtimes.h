#pragma once

#include "core/base/result.h"
#include "tests/conformance/trial.h"
#include "tests/support/shell.h"

namespace statewick::test {

/// A runtime, on one interpreter.
class RuntimeUnderTest {
public:
    static const QStringList names;

    explicit RuntimeUnderTest(const QString& name) : m_name(name) {}

    /// The programs that it needs and that are not installed.
    QStringList missingPrograms() const;
    bool hasExceptions() const { return m_name != "cpp" && m_name != "godot"; }

    /// The lines of each trial, from one process.
    Result<std::vector<Json::Array>> play(const std::vector<Trial>& trials);
    /// What the sample game prints.
    Result<std::string> runSample();

private:
    /// Runs a program of the runtime's language, from the top of the checkout, in the scratch folder.
    Result<std::string> run(const QString& source, const QStringList& arguments);

    QString m_name;
    Shell m_shell;
};

} // namespace statewick::test
