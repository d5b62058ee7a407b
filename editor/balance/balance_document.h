#pragma once

#include "editor/document/document.h"

#include <memory>

namespace statewick {

/// One open balance: what its file is to say.
class BalanceDocument : public Document {
    Q_OBJECT

public:
    using Version = std::shared_ptr<const BalanceFile>;

    explicit BalanceDocument(BalanceFile file);

    /// Good until the next change.
    const BalanceFile& file() const { return *m_file; }
    const Version& version() const { return m_file; }

    /// Makes `next` the balance, as one undo step. For an edit that was refused, it emits refused().
    void apply(const QString& label, const Result<BalanceFile>& next);
    bool applyContent(const QString& label, const DocumentContent& next, const QString& mergeKey) override;
    void closeStep() override { ++m_closedSteps; }

    QString ending() const override { return ".balance.json"; }
    QString fileFilter() const override { return tr("Balances (*.balance.json)"); }
    QString suggestedName() const override;
    std::string neighbour() const override { return m_file->pathOf("chart"); }
    std::function<std::string()> snapshot() const override;

signals:
    void changed();

protected:
    Result<Relocation> relocateTo(const std::string& path) override;
    Result<KnownVersion> applyFile(QWidget& window) override;

private:
    void show(Version version);

    Version m_file;
    int m_closedSteps = 0;
};

} // namespace statewick
