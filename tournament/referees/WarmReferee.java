package agon;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.jar.JarFile;

/**
 * Plays game after game of a referee's jar in one JVM, each as if it were the first.
 *
 * The arguments are the jar and a mark. Each line of input holds one game's arguments, with tabs
 * between them. Whenever it is ready for a game it prints the mark and the last game's league level.
 */
public final class WarmReferee {
    // Libraries keep nothing of a game, and loading them is most of the cost of a new JVM.
    private static final String[] LIBRARIES = {
        "java.", "javax.", "jdk.", "sun.", "com.sun.", "jakarta.", "com.google.", "org.apache.",
        "org.aopalliance.", "org.objectweb.", "net.sf.cglib.", "org.slf4j.", "org.yaml.",
        "org.owasp.", "org.jboss.", "org.xnio.", "org.w3c.", "org.xml.", "io.undertow.",
        "javassist.", "kotlin.", "scala.",
    };

    /** Defines the game's and the engine's classes afresh, so their static fields start anew. */
    private static final class GameLoader extends ClassLoader {
        private static final Map<String, byte[]> CLASS_FILES = new HashMap<>();
        private final java.security.ProtectionDomain domain;

        GameLoader(URLClassLoader libraries) {
            super(libraries);
            CodeSource source = new CodeSource(libraries.getURLs()[0], (CodeSigner[]) null);
            domain = new java.security.ProtectionDomain(source, null);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException {
            if (name.startsWith(Polling.class.getName())) return Class.forName(name);
            for (String prefix : LIBRARIES) {
                if (name.startsWith(prefix)) return super.loadClass(name, resolve);
            }
            Class<?> known = findLoadedClass(name);
            if (known != null) return known;
            byte[] bytes = CLASS_FILES.computeIfAbsent(name, this::classFile);
            if (bytes == null) return super.loadClass(name, resolve);
            return defineClass(name, bytes, 0, bytes.length, domain);
        }

        private byte[] classFile(String name) {
            URL place = ((URLClassLoader) getParent()).findResource(name.replace('.', '/') + ".class");
            if (place == null) return null;
            try (InputStream file = place.openStream()) {
                return Polling.adapted(name, file.readAllBytes());
            } catch (IOException error) {
                throw new java.io.UncheckedIOException(error);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        String mainClass;
        try (JarFile jar = new JarFile(arguments[0])) {
            mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class").trim();
        }
        URL[] path = {new File(arguments[0]).toURI().toURL()};
        URLClassLoader libraries = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
        BufferedReader games =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream out = System.out;
        PrintStream err = System.err;
        Properties properties = System.getProperties();

        while (true) {
            System.out.flush();
            System.err.flush();
            out.print("\n" + arguments[1] + " " + System.getProperty("league.level", "") + "\n");
            out.flush();
            String line = games.readLine();
            if (line == null) return;
            System.setIn(new ByteArrayInputStream(new byte[0]));
            System.setOut(out);
            System.setErr(err);
            System.setProperties((Properties) properties.clone());
            Polling.begun = false;
            play(new GameLoader(libraries), mainClass, line.split("\t"));
        }
    }

    private static void play(ClassLoader loader, String mainClass, String[] arguments)
            throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException error) {
            error.getCause().printStackTrace();
            System.exit(1);
        }
        // A JVM of its own would last as long as any thread that is no daemon.
        for (boolean waited = true; waited;) {
            waited = false;
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.isDaemon() || before.contains(thread)) continue;
                thread.join();
                waited = true;
            }
        }
    }
}
