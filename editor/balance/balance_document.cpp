#include "editor/balance/balance_document.h"

#include "editor/document/version_step.h"
#include "editor/widgets/qt_strings.h"

#include <QFileInfo>

namespace statewick {

BalanceDocument::BalanceDocument(BalanceFile file)
    : Document(file.path, file.path.empty() ? KnownVersion() : file.knownVersion()),
      m_file(std::make_shared<const BalanceFile>(std::move(file))) {}

void BalanceDocument::apply(const QString& label, const Result<BalanceFile>& next) {
    if (next) {
        applyContent(label, *next, {});
    } else {
        emit refused(toQString(next.error().message));
    }
}

bool BalanceDocument::applyContent(const QString& label, const DocumentContent& next,
                                   const QString& mergeKey) {
    if (const auto& file = std::get<BalanceFile>(next); file.json != m_file->json) {
        undoStack().push(new VersionStep<BalanceFile>(
            label, m_file, std::make_shared<const BalanceFile>(file),
            std::bind_front(&BalanceDocument::show, this),
            mergeKey.isEmpty() ? mergeKey : mergeKey + '/' + QString::number(m_closedSteps)));
    }
    return true;
}

void BalanceDocument::show(Version version) {
    // A version from before Save As counts its paths from another folder.
    m_file = version->path == path()
                 ? std::move(version)
                 : std::make_shared<const BalanceFile>(*withBalancePath(*version, path()));
    emit changed();
}

QString BalanceDocument::suggestedName() const {
    return QFileInfo(toQString(m_file->pathOf("chart"))).baseName();
}

std::function<std::string()> BalanceDocument::snapshot() const {
    return [file = m_file] { return writeBalance(file->json); };
}

Result<Document::Relocation> BalanceDocument::relocateTo(const std::string& newPath) {
    Result<BalanceFile> moved = withBalancePath(*m_file, newPath);
    if (!moved) {
        return moved.error();
    }
    const auto file = std::make_shared<const BalanceFile>(std::move(*moved));
    return Relocation{file->text, [this, file] { show(file); }};
}

Result<KnownVersion> BalanceDocument::applyFile(QWidget& /*window*/) {
    const Result<BalanceFile> file = readBalanceFile(path());
    if (!file) {
        return file.error();
    }
    apply(tr("Reload"), file);
    return file->knownVersion();
}

} // namespace statewick
