#include "core/project/project.h"

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "core/chart/relocation.h"
#include "core/files/read_file.h"
#include "core/project/project_file.h"
#include "core/scenario/scenario_line.h"

#include <algorithm>
#include <set>

namespace statewick::inline projects {
namespace {

void linkTo(ProjectFile& file, const std::string& relative, std::size_t offset = 0) {
    file.links.push_back({canonicalPath(pathBeside(file.path, relative)), offset});
}

std::optional<Error> readLinksOfChart(ProjectFile& file) {
    Result<ChartFile> chart = readChart(file.text, file.path);
    if (!chart) {
        return chart.error();
    }
    std::set<std::string> named(chart->chart.uses.begin(), chart->chart.uses.end());
    withIncludesMoved(chart->chart.root,
                      [&named](const std::string& path) { return *named.insert(path).first; });
    for (const std::string& relative : named) {
        linkTo(file, relative);
    }
    file.chart = std::move(*chart);
    return std::nullopt;
}

std::optional<Error> readLinksOfJson(ProjectFile& file) {
    Result<ParsedJson> json = parseJson(file.text);
    if (!json) {
        return json.error().in(file.path);
    }
    const Json* templates = json->root.find("templates");
    for (const Json::Member& member :
         (file.kind == FileKind::World && templates ? *templates : json->root).members()) {
        if (member.value.isString() &&
            (file.kind == FileKind::World ? templates != nullptr
                                          : member.key == "chart" || member.key == "game")) {
            linkTo(file, member.value.text(), member.value.offset());
        }
    }
    file.json = std::move(json->root);
    return std::nullopt;
}

void readLinkOfScenario(ProjectFile& file) {
    for (std::size_t begin = 0; begin < file.text.size() && file.links.empty();) {
        const std::string_view line =
            std::string_view(file.text).substr(begin, file.text.find('\n', begin) - begin);
        if (const std::optional<std::string> named =
                trimmed(line).starts_with("chart") ? chartNamedBy(line) : std::nullopt) {
            linkTo(file, *named,
                   begin +
                       line.find_first_not_of(" \t", line.find("chart") + std::string_view("chart").size()));
        }
        begin += line.size() + 1;
    }
}

std::shared_ptr<const ProjectFile> projectFileOf(const std::string& path, std::string key,
                                                 Result<std::string> bytes) {
    ProjectFile file{path, std::move(key), kindOfFile(path)};
    Result<std::string> text = bytes ? decodeText(*bytes) : bytes.error();
    if (!text) {
        file.unreadable = text.error().in(path);
        return std::make_shared<const ProjectFile>(std::move(file));
    }
    file.bytes = std::move(*bytes);
    file.text = std::move(*text);
    if (file.kind == FileKind::Scenario) {
        readLinkOfScenario(file);
    } else {
        file.unreadable = file.kind == FileKind::Chart ? readLinksOfChart(file) : readLinksOfJson(file);
    }
    return std::make_shared<const ProjectFile>(std::move(file));
}

bool isRegularFile(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(toPath(path), ignored);
}

template <class Next>
Project::Files closureOf(const ProjectFile& start, Next next) {
    Project::Files found{&start};
    std::set<const ProjectFile*> seen{&start, nullptr};
    for (std::size_t position = 0; position < found.size(); ++position) {
        std::ranges::copy_if(next(*found[position]), std::back_inserter(found),
                             [&seen](const ProjectFile* file) { return seen.insert(file).second; });
    }
    return found;
}

} // namespace

FileKind kindOfFile(std::string_view path) {
    return path.ends_with(".scenario")       ? FileKind::Scenario
           : path.ends_with(".world.json")   ? FileKind::World
           : path.ends_with(".balance.json") ? FileKind::Balance
                                             : FileKind::Chart;
}

/// A pipe can be read only once, so it is left for whoever has named it.
void Project::add(const std::string& path, const Project* earlier) {
    std::string key = canonicalPath(path);
    if (m_files.contains(key) || !isRegularFile(path)) {
        return;
    }
    Result<std::string> bytes = readFile(path);
    if (const auto known = earlier ? earlier->m_files.find(key) : m_files.end();
        earlier && known != earlier->m_files.end() && bytes && known->second->bytes == *bytes &&
        known->second->path == path) {
        m_files.insert(*known);
    } else {
        m_files.emplace(key, projectFileOf(path, key, std::move(bytes)));
    }
}

Result<Project> Project::load(const std::vector<std::string>& paths, const Project* earlier,
                              std::size_t mostEntries) {
    Project project;
    std::vector<std::pair<std::string, std::string>> folders;
    for (const std::string& path : paths) {
        const auto found =
            filesAt(path, {".fsm.json", ".world.json", ".scenario", ".balance.json"}, mostEntries);
        if (!found) {
            return found.error();
        }
        for (const std::string& each : *found) {
            project.add(path == "." ? each.substr(2) : each, earlier);
        }
        if (isFolder(path)) {
            folders.emplace_back(fromPath(toPath(canonicalPath(path)) / ""), path);
        }
    }
    // A chart may have any name, as long as something leads to it.
    for (std::size_t known = 0; known < project.m_files.size();) {
        known = project.m_files.size();
        for (const ProjectFile* file : project.files()) {
            for (const FileLink& link : file->links) {
                const auto holder = std::ranges::find_if(
                    folders, [&link](const auto& folder) { return link.target.starts_with(folder.first); });
                if (!project.target(link) && holder != folders.end()) {
                    project.add(
                        fromPath((toPath(holder->second) / toPath(link.target.substr(holder->first.size())))
                                     .lexically_normal()),
                        earlier);
                }
            }
        }
    }
    project.findReferrers();
    return project;
}

Result<Project> Project::around(const std::string& path, const Project* earlier, std::size_t mostEntries) {
    return load({projectFolderOf(path), path}, earlier, mostEntries);
}

Project Project::with(const std::string& path, std::string bytes) const {
    Project changed = *this;
    const std::string key = canonicalPath(path);
    const ProjectFile* known = find(path);
    changed.m_files[key] = projectFileOf(known ? known->path : path, key, std::move(bytes));
    changed.findReferrers();
    return changed;
}

void Project::findReferrers() {
    m_referrers.clear();
    for (const auto& [key, file] : m_files) {
        std::set<std::string_view> seen;
        for (const FileLink& link : file->links) {
            if (seen.insert(link.target).second) {
                m_referrers.emplace(link.target, key);
            }
        }
    }
}

Project::Files Project::files() const {
    Files all;
    std::ranges::transform(m_files, std::back_inserter(all),
                           [](const auto& entry) { return entry.second.get(); });
    return all;
}

const ProjectFile* Project::find(const std::string& path) const {
    return target({canonicalPath(path)});
}

const ProjectFile* Project::target(const FileLink& link) const {
    const auto found = m_files.find(link.target);
    return found == m_files.end() ? nullptr : found->second.get();
}

Project::Files Project::referrersOf(const ProjectFile& file) const {
    Files found;
    for (auto [each, end] = m_referrers.equal_range(file.key); each != end; ++each) {
        found.push_back(m_files.at(each->second).get());
    }
    return found;
}

Project::Files Project::withUsers(const ProjectFile& file) const {
    return closureOf(file, [this](const ProjectFile& used) {
        Files users = referrersOf(used);
        std::erase_if(users, [](const ProjectFile* user) { return user->kind != FileKind::Chart; });
        return users;
    });
}

Project::Files Project::withParts(const ProjectFile& file) const {
    return closureOf(file, [this](const ProjectFile& user) {
        Files parts;
        std::ranges::transform(user.links, std::back_inserter(parts),
                               [this](const FileLink& link) { return target(link); });
        return parts;
    });
}

bool Project::isPart(const ProjectFile& chart) const {
    if (!chart.chart) {
        return false;
    }
    // `uses` takes only the declarations, so a chart with states that is merely used still runs by itself.
    const bool isModule = chart.chart->chart.root->children.empty();
    bool isHeld = false;
    for (const ProjectFile* referrer : referrersOf(chart)) {
        if (referrer->kind == FileKind::World || referrer->kind == FileKind::Balance) {
            return false;
        }
        if (referrer->chart && referrer != &chart && !isHeld) {
            withIncludesMoved(referrer->chart->chart.root, [&](const std::string& path) {
                isHeld = isHeld || canonicalPath(pathBeside(referrer->path, path)) == chart.key;
                return path;
            });
            isHeld = isHeld || isModule;
        }
    }
    return isHeld && (isModule || !chart.chart->chart.exportTarget);
}

Project::Files Project::wholesOf(const ProjectFile& chart) const {
    Files wholes = withUsers(chart);
    std::erase_if(wholes, [this](const ProjectFile* user) { return isPart(*user); });
    // Charts that include each other in a circle have no whole, and the check has to say so.
    return wholes.empty() ? Files{&chart} : wholes;
}

Project::Files Project::scenariosOf(const ProjectFile& file) const {
    Files found = closureOf(file, [this](const ProjectFile& named) { return referrersOf(named); });
    std::erase_if(found, [](const ProjectFile* each) { return each->kind != FileKind::Scenario; });
    std::ranges::sort(found, {}, &ProjectFile::key);
    return found;
}

} // namespace statewick::inline projects
