import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.email.UAX29URLEmailTokenizer;
import org.elasticsearch.index.analysis.TokenFilterFactory;
import org.elasticsearch.index.analysis.TokenizerFactory;
import org.elasticsearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.elasticsearch.plugins.AnalysisPlugin;
import org.elasticsearch.plugins.Plugin;

/**
 * The index that holds API keys names these parts for users' email addresses, and the test
 * distribution lacks them. No test has an address, so the filters need do nothing.
 */
public class EmailAnalysis extends Plugin implements AnalysisPlugin {
    record Unchanged(String name) implements TokenFilterFactory {
        public TokenStream create(TokenStream tokens) {
            return tokens;
        }
    }

    public Map<String, AnalysisProvider<TokenFilterFactory>> getTokenFilters() {
        AnalysisProvider<TokenFilterFactory> filter = (index, node, name, settings) -> new Unchanged(name);
        return Map.of("pattern_capture", filter, "unique", filter);
    }

    public Map<String, AnalysisProvider<TokenizerFactory>> getTokenizers() {
        return Map.of("uax_url_email", (index, node, name, settings) ->
            TokenizerFactory.newFactory(name, UAX29URLEmailTokenizer::new));
    }
}
