#include "tests/support/charts.h"

#include <QDir>

#include <algorithm>

namespace statewick::test {
namespace {

ChartFile orAbort(const Result<ChartFile>& file) {
    if (!file) {
        qFatal("%s", file.error().toString().c_str());
    }
    return *file;
}

} // namespace

std::string sourcePath(const std::string& relative) {
    return STATEWICK_SOURCE_DIR "/" + relative;
}

std::vector<std::string> sourceFiles(const std::string& folder, const std::string& suffix) {
    const QDir directory(QString::fromStdString(sourcePath(folder)));
    std::vector<std::string> paths;
    for (const QString& name :
         directory.entryList({QString::fromStdString('*' + suffix)}, QDir::Files, QDir::Name)) {
        paths.push_back(directory.filePath(name).toStdString());
    }
    return paths;
}

std::string withQuotes(std::string text) {
    std::ranges::replace(text, '`', '"');
    return text;
}

ChartFile chartFileOf(const std::string& members) {
    return orAbort(readChart(withQuotes("{`statewick`: 2,  " + members + "}"), "test.fsm.json"));
}

Chart chartOf(const std::string& members) {
    return chartFileOf(members).chart;
}

ChartFile example(const std::string& name) {
    return orAbort(readChartFile(sourcePath("resources/examples/" + name + ".fsm.json")));
}

Id idOf(const Chart& chart, const std::string& reference) {
    const ChartIndex index(chart);
    const StateIndex state = index.resolve(reference);
    if (state == noState) {
        qFatal("The chart has no state %s", reference.c_str());
    }
    return index.state(state).id;
}

} // namespace statewick::test
