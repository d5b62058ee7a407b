#include "tests/support/case_files.h"

#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"

#include <QFileInfo>

namespace statewick::test {

std::string Case::writeInto(const QTemporaryDir& folder) const {
    // The members start on the second line, so that their columns are the same as in the case.
    const auto write = [&](const std::string& name, const std::string& members, const std::string& head) {
        return writeScratch(folder, name, "{\"statewick\": 2, " + head + "\n" + members + "}\n");
    };
    write("common.fsm.json", common, "\"states\": [],");
    constexpr std::string_view fileHeading = "file ";
    for (const Section& section : sections) {
        if (section.heading.starts_with(fileHeading)) {
            write(section.heading.substr(fileHeading.size()), section.text, "");
        }
    }
    const bool hasOwnUses = chart.find("\"uses\"") != std::string::npos;
    return write("main.fsm.json", chart, hasOwnUses ? "" : "\"uses\": \"common.fsm.json\",");
}

std::vector<Case> casesIn(const std::string& folder) {
    std::vector<Case> cases;
    for (const std::string& path : sourceFiles(folder, ".cases")) {
        const std::string fileName = QFileInfo(QString::fromStdString(path)).baseName().toStdString();
        std::string common;
        std::string* text = &common;
        for (const std::string& line : split(bytesOf(path), '\n')) {
            if (line.starts_with("== ")) {
                text = &cases.emplace_back(Case{fileName + ": " + line.substr(3), {}, common}).chart;
            } else if (line.starts_with("-- ")) {
                text = &cases.back().sections.emplace_back(Case::Section{line.substr(3), {}}).text;
            } else if (!line.empty()) {
                *text += line + '\n';
            }
        }
    }
    return cases;
}

} // namespace statewick::test
