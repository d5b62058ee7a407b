#include "core/compile/sharing.h"

#include "core/base/phrase.h"
#include "core/chart/edits/declaration_merge.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/relocation.h"
#include "core/compile/compile.h"
#include "core/compile/passes.h"
#include "core/files/read_file.h"

#include <algorithm>
#include <functional>

namespace statewick::inline analysis {
namespace {

void collectIncluded(const State& state, std::vector<std::string>& paths) {
    if (!state.includedChart.empty()) {
        paths.push_back(state.includedChart);
    }
    for (const Shared<State>& child : state.children) {
        collectIncluded(*child, paths);
    }
}

Result<ChartFile> readToShare(const ChartFile& file, const std::string& path) {
    Result<ChartFile> other = readChartFile(path);
    if (!other) {
        return Error{
            phrase("{} cannot be read: {}", quote(pathSeenFrom(file.path, path)), other.error().message)};
    }
    return other;
}

bool isOrIncludes(const ChartFile& file, const std::string& path) {
    Compilation compilation;
    compilation.files.push_back(file);
    assembleParts(compilation);
    std::set<int> included;
    for (const Part& part : compilation.parts) {
        included.insert(part.file);
    }
    return std::ranges::any_of(included, [&, wanted = canonicalPath(path)](int each) {
        return canonicalPath(compilation.files[each].path) == wanted;
    });
}

} // namespace

std::vector<std::string> otherFilesOf(const Compilation& compilation) {
    std::set<std::string> paths;
    for (const ChartFile& file : compilation.files) {
        std::vector<std::string> named = file.chart.uses;
        collectIncluded(*file.chart.root, named);
        for (const std::string& relative : named) {
            paths.insert(pathBeside(file.path, relative));
        }
    }
    return {paths.begin(), paths.end()};
}

std::vector<ChartFile> otherChartsOf(const Compilation& compilation) {
    const std::vector<ChartFile>& files = compilation.files;
    return {files.begin() + (files.empty() ? 0 : 1), files.end()};
}

Chart declarationsLentTo(const ChartFile& file) {
    Chart lent;
    if (!namesOtherFiles(file.chart)) {
        return lent;
    }
    Compilation compilation;
    compilation.files.push_back(file);
    const std::vector<int> modules = assembleParts(compilation).front();
    int position = 0;
    for (ChartFile& other : otherChartsOf(compilation)) {
        if (std::ranges::count(modules, ++position) == 0) {
            std::erase_if(other.chart.editDeclared(DeclarationKind::Variable),
                          std::mem_fn(&Declaration::isLocal));
        }
        lent = withDeclarationsOf(std::move(lent), other.chart);
    }
    return lent;
}

Result<Chart> withModuleUsed(const ChartFile& file, const std::string& path) {
    if (const Result<ChartFile> module = readToShare(file, path); !module) {
        return module.error();
    }
    const std::string wanted = canonicalPath(path);
    if (wanted == canonicalPath(file.path)) {
        return Error{phrase("a chart has its own declarations already; choose another file")};
    }
    for (const std::string& used : file.chart.uses) {
        if (canonicalPath(pathBeside(file.path, used)) == wanted) {
            return Error{phrase("this chart uses {} already; choose another file", quote(used))};
        }
    }
    Chart chart = file.chart;
    chart.uses.push_back(pathSeenFrom(file.path, path));
    return chart;
}

Result<Chart> withChartIncluded(const ChartFile& file, const Id& state, const std::string& path) {
    const Result<ChartFile> included = readToShare(file, path);
    if (!included) {
        return included.error();
    }
    const std::string relative = pathSeenFrom(file.path, path);
    if (isOrIncludes(*included, file.path)) {
        return Error{phrase("with {}, this chart would include itself; choose another", quote(relative))};
    }
    if (included->chart.root->children.empty()) {
        return Error{phrase("{} has no states to include; use it as a module instead", quote(relative))};
    }
    const ChartIndex index(file.chart);
    Chart chart = file.chart;
    if (const StateIndex includer = index.indexOf(state); includer > rootState) {
        editState(chart, index, includer).includedChart = relative;
    }
    return chart;
}

} // namespace statewick::inline analysis
