#include "editor/project/live_project.h"

#include "core/files/read_file.h"
#include "core/project/project_file.h"
#include "editor/widgets/qt_strings.h"

#include <QDeadlineTimer>
#include <QFileInfo>

namespace statewick {

std::size_t mostEntriesAround(const std::string& path) {
    constexpr std::size_t mostWithoutAProjectFile = 50'000;
    return findProjectFile(path).empty() ? mostWithoutAProjectFile : bounds::folderEntries;
}

LiveProject::LiveProject()
    : m_reading([this](Reading reading) { take(std::move(reading)); }),
      m_judging(
          [this](const Healths& healths) {
              for (const auto& [key, health] : healths) {
                  m_healths.insert_or_assign(key, health);
              }
              judgeMore();
              emit healthChanged();
          },
          m_pool) {
    m_pool.setMaxThreadCount(1);
    m_pool.setThreadPriority(QThread::LowestPriority);
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(std::chrono::milliseconds(300));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_quiet, qOverload<>(&QTimer::start));
    connect(&m_quiet, &QTimer::timeout, this, &LiveProject::refresh);
}

LiveProject::~LiveProject() = default;

void LiveProject::setFolder(const std::string& folder) {
    if (std::exchange(m_folder, folder) != folder) {
        take({});
        refresh();
    }
}

void LiveProject::refresh() {
    if (m_folder.empty()) {
        return m_reading.drop();
    }
    m_reading.start([folder = m_folder, earlier = m_project](WorkProgress&) -> Reading {
        Result<Project> project = Project::load({folder}, earlier.get(), mostEntriesAround(folder));
        if (!project) {
            return {nullptr, project.error(), {}};
        }
        Reading reading{std::make_shared<const Project>(std::move(*project)), {}, {}};
        if (const std::string file = findProjectFile(folder); !file.empty()) {
            const Result<ProjectSettings> settings = readProjectFile(file);
            reading.failure = settings ? std::nullopt : std::optional(settings.error());
        }
        for (const ProjectFile* file : reading.project->files()) {
            reading.stamps.emplace(file->key, stampOfHealth(*reading.project, *file));
        }
        return reading;
    });
}

void LiveProject::take(Reading reading) {
    if (m_project && reading.project && reading.stamps == m_stamps && !reading.failure && !m_failure) {
        return;
    }
    std::erase_if(m_healths, [&](const auto& entry) {
        return !reading.stamps.contains(entry.first) ||
               reading.stamps.at(entry.first) != m_stamps.at(entry.first);
    });
    m_project = std::move(reading.project);
    m_failure = std::move(reading.failure);
    m_stamps = std::move(reading.stamps);
    // A program that writes a file in place changes no folder. The system allows only so many watches.
    constexpr std::size_t mostFilesWatched = 3000;
    QSet<QString> paths;
    for (const ProjectFile* file : m_project ? m_project->files() : Project::Files()) {
        paths << QFileInfo(toQString(file->path)).path() << toQString(m_folder)
              << toQString(m_stamps.size() <= mostFilesWatched ? file->path : m_folder);
    }
    const QStringList watched = m_watcher.directories() + m_watcher.files();
    const QSet<QString> known(watched.begin(), watched.end());
    if (const QSet<QString> gone = known - paths; !gone.isEmpty()) {
        m_watcher.removePaths(gone.values());
    }
    if (const QSet<QString> added = paths - known; !added.isEmpty()) {
        m_watcher.addPaths(added.values());
    }
    judgeMore();
    emit filesChanged();
}

/// In short turns, so that results come as they are found. Verdicts wait until all else is known.
void LiveProject::judgeMore() {
    Project::Files unchecked;
    std::vector<std::pair<const ProjectFile*, FileHealth>> unverified;
    for (const ProjectFile* file : m_project ? m_project->files() : Project::Files()) {
        if (const FileHealth* health = healthOf(*file); !health) {
            unchecked.push_back(file);
        } else if (health->canBeVerified && !health->verdict) {
            unverified.emplace_back(file, *health);
        }
    }
    if (unchecked.empty() && unverified.empty()) {
        return m_judging.drop();
    }
    m_judging.start([project = m_project, unchecked, unverified](WorkProgress& progress) {
        constexpr double secondsForAVerdict = 3;
        const QDeadlineTimer turn(std::chrono::milliseconds(250));
        Healths found;
        for (auto file = unchecked.begin(); file != unchecked.end() && !turn.hasExpired(); ++file) {
            found.emplace((*file)->key,
                          checkAndTest(*project, **file, [&progress] { return progress.isCancelled(); }));
        }
        for (auto each = unverified.begin();
             unchecked.empty() && each != unverified.end() && !turn.hasExpired(); ++each) {
            (found[each->first->key] = each->second).verdict =
                verdictOf(*project, *each->first,
                          {.seconds = secondsForAVerdict,
                           .mayGoOn = [&progress](std::int64_t) { return !progress.isCancelled(); }});
        }
        return found;
    });
}

const FileHealth* LiveProject::healthOf(const ProjectFile& file) const {
    const auto found = m_healths.find(file.key);
    return found == m_healths.end() ? nullptr : &found->second;
}

} // namespace statewick
