#include "core/compile/passes.h"

#include "core/base/phrase.h"
#include "core/chart/edits/inlining.h"
#include "core/files/read_file.h"

#include <algorithm>
#include <unordered_set>

namespace statewick::inline analysis {
namespace {

class Assembler {
public:
    explicit Assembler(Compilation& compilation) : m_compilation(compilation) {
        for (int file = 0; std::cmp_less(file, compilation.files.size()); ++file) {
            m_fileByPath.emplace(canonicalPath(compilation.files[file].path), file);
        }
    }

    DeclaringFiles assemble() {
        m_compilation.parts.emplace_back();
        m_openFiles.push_back(0);
        const State& root = *m_compilation.files.front().chart.root;
        addState(root, 0, noState, 0);
        m_compilation.definition.tree = StateTree(std::move(m_entries));
        for (auto& [state, message] : m_refusals) {
            m_compilation.reportBroken(ProblemCode::BadStructure, m_compilation.states[state], atKey("chart"),
                                       std::move(message));
        }
        DeclaringFiles declaring;
        std::unordered_map<int, std::vector<int>> known;
        for (int part = 0; std::cmp_less(part, m_compilation.parts.size()); ++part) {
            const auto [files, isNew] = known.try_emplace(m_compilation.parts[part].file);
            if (isNew) {
                std::unordered_set<int> seen;
                collectUsed(files->first, part, 0, seen, files->second);
            }
            declaring.push_back(files->second);
        }
        return declaring;
    }

private:
    /// The index of the file, or why it cannot be had.
    Result<int, std::string> load(int fromFile, const std::string& relative) {
        const std::string path = pathBeside(m_compilation.files[fromFile].path, relative);
        const std::string canonical = canonicalPath(path);
        if (const auto known = m_fileByPath.find(canonical); known != m_fileByPath.end()) {
            return known->second;
        }
        Result<ChartFile> file = readChartFile(path);
        if (!file) {
            const Error& error = file.error();
            const std::string message =
                error.position == Position()
                    ? phrase("{} cannot be loaded: {}", quote(relative), error.message)
                    : phrase("{} cannot be loaded, at its line {}, column {}: {}", quote(relative),
                             error.position.line, error.position.column, error.message);
            return m_fileByPath.emplace(canonical, message).first->second;
        }
        m_compilation.files.push_back(std::move(*file));
        return m_fileByPath.emplace(canonical, static_cast<int>(m_compilation.files.size()) - 1)
            .first->second;
    }

    void collectUsed(int file, int part, int depth, std::unordered_set<int>& seen, std::vector<int>& files) {
        if (!seen.insert(file).second) {
            return;
        }
        const std::vector<std::string> uses = m_compilation.files[file].chart.uses;
        for (int item = 0; std::cmp_less(item, uses.size()); ++item) {
            const Result<int, std::string> used = depth < bounds::nesting
                                                      ? load(file, uses[item])
                                                      : phrase("'Uses declarations from' ('uses') goes past "
                                                               "the limit of 64 levels; use fewer files");
            if (used) {
                collectUsed(*used, part, depth + 1, seen, files);
            } else {
                m_compilation.report(ProblemCode::BadStructure, Origin{file, {}, part}, atKey("uses", item),
                                     used.error());
            }
        }
        files.push_back(file);
    }

    void addState(const State& state, int part, StateIndex parent, int depth) {
        const auto index = static_cast<StateIndex>(m_entries.size());
        if (index > bounds::states || depth > bounds::nesting) {
            if (!std::exchange(m_isPastLimit, true)) {
                m_refusals.emplace_back(
                    m_compilation.parts[part].root(),
                    phrase("with its included charts, the machine is past the limit of 100,000 states or of "
                           "64 levels of nesting; include less"));
            }
            return;
        }
        m_entries.push_back({state.name, parent});
        m_compilation.states.push_back(
            {{m_compilation.parts[part].file, Element::state(state.id), part}, &state});
        addChildren(state, part, index, depth);
        if (!state.includedChart.empty()) {
            include(state, part, index, depth);
        }
    }

    void addChildren(const State& state, int part, StateIndex parent, int depth) {
        for (auto child = state.children.begin(); child != state.children.end() && !m_isPastLimit; ++child) {
            addState(**child, part, parent, depth + 1);
        }
    }

    Result<int, std::string> loadIncluded(const State& state, int fromFile) {
        if (!state.children.empty()) {
            return phrase("a state takes its children from a chart or has its own, not both; remove one");
        }
        Result<int, std::string> file = load(fromFile, state.includedChart);
        if (file && std::ranges::find(m_openFiles, *file) != m_openFiles.end()) {
            return phrase("{} would include itself, directly or through others; break the circle",
                          quote(state.includedChart));
        }
        if (file && m_compilation.files[*file].chart.root->children.empty()) {
            return phrase("{} has no states to include; list it under 'Uses declarations from' ('uses' in "
                          "the file) instead",
                          quote(state.includedChart));
        }
        return file;
    }

    void include(const State& state, int outerPart, StateIndex index, int depth) {
        Part part = m_compilation.parts[outerPart];
        const Result<int, std::string> file = loadIncluded(state, part.file);
        if (!file) {
            m_refusals.emplace_back(index, file.error());
            return;
        }
        part.file = *file;
        part.scopes.insert(part.scopes.begin(), index);
        part.idPrefix += includedIdPrefix(state);
        if (outerPart == 0) {
            part.anchor = Element::state(state.id);
        }
        const int partIndex = static_cast<int>(m_compilation.parts.size());
        m_compilation.parts.push_back(std::move(part));
        m_compilation.states[index].includedPart = partIndex;
        m_openFiles.push_back(*file);
        addChildren(*m_compilation.files[*file].chart.root, partIndex, index, depth);
        m_openFiles.pop_back();
    }

    Compilation& m_compilation;
    std::unordered_map<std::string, Result<int, std::string>> m_fileByPath;
    std::vector<int> m_openFiles;
    std::vector<StateTree::Entry> m_entries;
    /// Reported once the tree is whole, so that they can name their state.
    std::vector<std::pair<StateIndex, std::string>> m_refusals;
    bool m_isPastLimit = false;
};

} // namespace

DeclaringFiles assembleParts(Compilation& compilation) {
    return Assembler(compilation).assemble();
}

} // namespace statewick::inline analysis
