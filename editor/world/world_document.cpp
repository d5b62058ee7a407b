#include "editor/world/world_document.h"

#include "core/world/world_edits.h"
#include "editor/document/version_step.h"
#include "editor/widgets/qt_strings.h"

namespace statewick {
namespace {

std::string firstAgentOf(const WorldFile::Agents& entry) {
    return entry.count > 0 ? entry.name + '1' : entry.name;
}

} // namespace

WorldDocument::WorldDocument(WorldFile file)
    : Document(file.path, file.knownVersion()), m_file(std::make_shared<const WorldFile>(std::move(file))) {}

bool WorldDocument::apply(const QString& label, Result<WorldFile> next) {
    if (!next) {
        emit refused(toQString(next.error().message));
        return false;
    }
    if (next->json != m_file->json) {
        undoStack().push(new VersionStep<WorldFile>(label, m_file,
                                                    std::make_shared<const WorldFile>(std::move(*next)),
                                                    std::bind_front(&WorldDocument::show, this)));
    }
    return true;
}

void WorldDocument::show(Version version) {
    // A version from before Save As counts its paths from another folder.
    if (version->path != path()) {
        version = std::make_shared<const WorldFile>(*withWorldPath(*version, path()));
    }
    const int entry = selectedEntry();
    const int templateIndex = m_file->findTemplate(m_template);
    const Version before = std::exchange(m_file, std::move(version));
    // The selection follows a rename, and a change of `count`.
    const bool hasLostAgent = entry >= 0 && selectedEntry() < 0;
    const bool hasLostTemplate = templateIndex >= 0 && m_file->findTemplate(m_template) < 0;
    if (hasLostAgent) {
        const bool isStillThere = before->agents.size() == m_file->agents.size();
        m_agent = isStillThere ? firstAgentOf(m_file->agents[entry]) : std::string();
        m_likelyEntry = isStillThere ? entry : -1;
    } else if (hasLostTemplate) {
        const bool isStillThere = before->templates.size() == m_file->templates.size();
        m_template = isStillThere ? m_file->templates[templateIndex].name : std::string();
    }
    emit changed();
    if (hasLostAgent || hasLostTemplate) {
        emit selectionChanged();
    }
}

bool WorldDocument::applyContent(const QString& label, const DocumentContent& next,
                                 const QString& /*mergeKey*/) {
    return apply(label, std::get<WorldFile>(next));
}

std::function<std::string()> WorldDocument::snapshot() const {
    return [file = m_file] { return writeWorld(file->json); };
}

Result<Document::Relocation> WorldDocument::relocateTo(const std::string& newPath) {
    Result<WorldFile> moved = withWorldPath(*m_file, newPath);
    if (!moved) {
        return moved.error();
    }
    const auto file = std::make_shared<const WorldFile>(std::move(*moved));
    const auto adopt = [this, file] {
        m_file = file;
        emit changed();
    };
    return Relocation{file->text, adopt};
}

Result<KnownVersion> WorldDocument::applyFile(QWidget& /*window*/) {
    const Result<WorldFile> file = readWorldFile(path());
    if (!file) {
        return file.error();
    }
    apply(tr("Reload"), file);
    return file->knownVersion();
}

int WorldDocument::selectedEntry() const {
    if (m_likelyEntry >= 0 && m_likelyEntry < std::ssize(m_file->agents)) {
        const WorldFile::Agents& likely = m_file->agents[m_likelyEntry];
        if (likely.makes(m_agent) || (likely.count == 0 && likely.name == m_agent)) {
            return m_likelyEntry;
        }
    }
    return m_agent.empty() ? -1 : m_file->entryOf(m_agent);
}

void WorldDocument::selectAgent(const std::string& name, int entry) {
    if (name != m_agent || entry != m_likelyEntry) {
        m_agent = name;
        m_likelyEntry = entry;
        m_template.clear();
        emit selectionChanged();
    }
}

void WorldDocument::selectEntry(int entry) {
    selectAgent(firstAgentOf(m_file->agents[entry]), entry);
}

void WorldDocument::selectTemplate(const std::string& name) {
    if (name != m_template || !m_agent.empty() || m_likelyEntry >= 0) {
        m_template = name;
        m_agent.clear();
        m_likelyEntry = -1;
        emit selectionChanged();
    }
}

} // namespace statewick
