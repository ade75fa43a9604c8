import java.io.BufferedReader;
import java.io.FileReader;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.lazy.IBk;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** Reads an ARFF file and prints three 10-fold accuracies, all in one start of Java. */
public class WekaJob {
    public static void main(String[] args) throws Exception {
        Instances data = new Instances(new BufferedReader(new FileReader(args[0])));
        data.setClassIndex(data.numAttributes() - 1);
        for (Classifier learner : new Classifier[] {new NaiveBayes(), new IBk(5), new J48()}) {
            Evaluation test = new Evaluation(data);
            test.crossValidateModel(learner, data, 10, new Random(1));
            System.out.println(test.pctCorrect() / 100);
        }
    }
}
