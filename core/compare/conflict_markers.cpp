#include "core/compare/conflict_markers.h"

#include "core/base/text.h"
#include "core/compare/sequences.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

namespace statewick::inline comparing {
namespace {

using TextLines = std::vector<std::string>;
/// A line's number in ours, the base and theirs.
using LineTriple = std::array<std::size_t, 3>;

/// Lines that each version has once, and in the same order, as a patience diff picks them.
std::vector<LineTriple> anchorsOf(const std::array<TextLines, 3>& texts) {
    struct Sightings {
        LineTriple counts = {};
        LineTriple lines = {};
    };
    std::unordered_map<std::string_view, Sightings> seen;
    for (std::size_t version = 0; version < texts.size(); ++version) {
        for (std::size_t line = 0; line < texts[version].size(); ++line) {
            Sightings& sightings = seen[texts[version][line]];
            ++sightings.counts[version];
            sightings.lines[version] = line;
        }
    }
    Sequence kept;
    for (std::size_t version = 0; version < texts.size(); ++version) {
        Sequence own;
        for (const std::string& line : texts[version]) {
            if (const Sightings& sightings = seen.at(line); sightings.counts == LineTriple{1, 1, 1}) {
                own.push_back(static_cast<int>(sightings.lines[0]));
            }
        }
        kept = version == 0 ? own : kept;
        const Sequence moved = movedItems(kept, alsoIn(own, kept));
        const std::unordered_set<int> unfit(moved.begin(), moved.end());
        std::erase_if(kept, [&unfit](int line) { return unfit.contains(line); });
    }
    std::vector<LineTriple> anchors;
    std::ranges::transform(kept, std::back_inserter(anchors),
                           [&](int line) { return seen.at(texts[0][line]).lines; });
    return anchors;
}

} // namespace

std::string withConflictMarkers(const ConflictedText& versions) {
    std::array<TextLines, 3> texts{split(versions.ours, '\n'), split(*versions.base, '\n'),
                                   split(versions.theirs, '\n')};
    for (TextLines& lines : texts) {
        if (!lines.empty() && lines.back().empty()) {
            lines.pop_back();
        }
    }
    std::vector<LineTriple> anchors = anchorsOf(texts);
    anchors.push_back({texts[0].size(), texts[1].size(), texts[2].size()});
    std::string marked;
    const auto copy = [&](std::size_t version, std::size_t begin, std::size_t end) {
        for (; begin < std::min(end, texts[version].size()); ++begin) {
            marked.append(texts[version][begin]).push_back('\n');
        }
    };
    LineTriple begin = {};
    for (const LineTriple& anchor : anchors) {
        LineTriple end = anchor;
        const auto agreeAt = [&](const LineTriple& at, std::size_t back) {
            return begin[0] < end[0] && begin[1] < end[1] && begin[2] < end[2] &&
                   texts[0][at[0] - back] == texts[1][at[1] - back] &&
                   texts[0][at[0] - back] == texts[2][at[2] - back];
        };
        for (; agreeAt(begin, 0); begin = {begin[0] + 1, begin[1] + 1, begin[2] + 1}) {
            copy(0, begin[0], begin[0] + 1);
        }
        while (agreeAt(end, 1)) {
            end = {end[0] - 1, end[1] - 1, end[2] - 1};
        }
        constexpr std::string_view openings[] = {"<<<<<<< ours\n", "||||||| base\n", "=======\n"};
        for (std::size_t version = 0; version < texts.size() && begin != end; ++version) {
            marked += openings[version];
            copy(version, begin[version], end[version]);
        }
        marked += begin == end ? "" : ">>>>>>> theirs\n";
        copy(0, end[0], anchor[0] + 1);
        begin = {anchor[0] + 1, anchor[1] + 1, anchor[2] + 1};
    }
    return marked;
}

std::optional<ConflictedText> splitAtConflictMarkers(std::string_view text) {
    if (text.find("<<<<<<<") == std::string_view::npos) {
        return std::nullopt;
    }
    enum class Part : std::uint8_t { Common, Ours, Base, Theirs };
    Part part = Part::Common;
    ConflictedText versions{std::string(), {}, {}};
    int conflicts = 0;
    int bases = 0;
    for (const std::string& line : split(text, '\n')) {
        if (part == Part::Common && line.starts_with("<<<<<<<")) {
            part = Part::Ours;
            ++conflicts;
        } else if (part == Part::Ours && line.starts_with("|||||||")) {
            part = Part::Base;
            ++bases;
        } else if ((part == Part::Ours || part == Part::Base) && line.starts_with("=======")) {
            part = Part::Theirs;
        } else if (part == Part::Theirs && line.starts_with(">>>>>>>")) {
            part = Part::Common;
        } else {
            // The other versions get an empty line, so that an error in any has the line that the file has.
            versions.ours += part <= Part::Ours ? line : "";
            *versions.base += part == Part::Common || part == Part::Base ? line : "";
            versions.theirs += part == Part::Common || part == Part::Theirs ? line : "";
        }
        for (std::string* version : {&versions.ours, &*versions.base, &versions.theirs}) {
            version->push_back('\n');
        }
    }
    if (bases < conflicts) {
        versions.base.reset();
    }
    return conflicts > 0 && part == Part::Common ? std::optional(std::move(versions)) : std::nullopt;
}

} // namespace statewick::inline comparing
