#pragma once

#include <QTemporaryDir>

#include <string>
#include <vector>

namespace statewick::test {

/// One entry of a `*.cases` file, whose format `tests/fixtures/cases/README.md` describes.
struct Case {
    struct Section {
        /// What follows `-- `.
        std::string heading;
        std::string text;
    };

    /// The file's name and the case's own.
    std::string title;
    /// The members of the chart's top-level object.
    std::string chart;
    /// The members of the module that all cases of the file use.
    std::string common;
    std::vector<Section> sections = {};

    /// Writes the chart and the files beside it, and returns the chart's path.
    std::string writeInto(const QTemporaryDir& folder) const;
};

/// The cases of every file in a folder of the checkout.
std::vector<Case> casesIn(const std::string& folder);

} // namespace statewick::test
